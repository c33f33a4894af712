import { SimpleGrid, Stack } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { counted } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty, Section } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../../datasets/catalogue.ts'
import { sourceId } from '../../datasets/fields.ts'
import { Cautions } from '../../results/cautions.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { useIrisSources, type IrisSource } from '../iris-sources.ts'
import { Controls } from './controls.tsx'
import { chartedFirst, FactorCard } from './factor-card.tsx'
import { ColoursChart, SizesChart } from './overview.tsx'
import { influencesQuery, readQuestion } from './study.ts'

function Influences({ catalogue, sources }: { catalogue: Catalogue; sources: IrisSource[] }): ReactNode {
  const url = useUrlState()
  const question = readQuestion(sources, url)
  const { source, drawnOnly } = question.variables
  const unnamed = !url.colours && source
  // The default changes as the dataset grows, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ colours: sourceId({ name: unnamed }) }, { replace: true })
  }, [unnamed])
  const query = useApiQuery(
    influencesQuery,
    { dataset: useDataset().slug, ...question.variables },
    ({ dataset }) => found(found(dataset).irisInfluences),
    { keepPrevious: true },
  )
  return (
    <Stack gap="lg">
      <Controls {...{ catalogue, sources, question }} />
      <Loaded query={query} height={560}>
        {(study) => {
          if (study.eyes === 0) {
            return (
              <Stack gap="xs">
                <Empty title="No irises to study">
                  {drawnOnly ? 'Draw regions on some eyes' : 'Extract the irises'} on the Extract tab, or widen the
                  choices above.
                </Empty>
                <Exclusions exclusions={study.exclusions} />
              </Stack>
            )
          }
          const result = { study, query: query.sent, context: [...question.context, counted(study.eyes, 'eye')] }
          return (
            <Stack gap="xl">
              <Section
                title="Colours"
                description="Chromaticity is a colour without its brightness: r and g are the shares of red and green."
              >
                <Cautions cautions={study.cautions} />
                <ColoursChart {...result} />
                <Exclusions exclusions={study.exclusions} />
              </Section>
              <Section
                title="Shifts"
                description="How far the same person’s iris moves between two conditions, with the other three alike. The nearer that comes to the distance between two colours, the more eyes it can carry from one into the other."
              >
                <SizesChart {...result} />
                <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: 'start' }}>
                  {chartedFirst(study.factors).map((factor) => (
                    <FactorCard key={factor.name} factor={factor} {...result} />
                  ))}
                </SimpleGrid>
              </Section>
            </Stack>
          )
        }}
      </Loaded>
    </Stack>
  )
}

export function InfluencesTab(): ReactNode {
  const [catalogue, sources] = [useCatalogue(), useIrisSources()]
  return (
    <Loaded query={catalogue} height={560}>
      {(catalogue) => (
        <Loaded query={sources} height={560}>
          {(sources) => <Influences catalogue={catalogue} sources={sources} />}
        </Loaded>
      )}
    </Loaded>
  )
}
