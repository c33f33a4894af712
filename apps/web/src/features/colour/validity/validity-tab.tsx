import { Stack } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty, Section } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../../datasets/catalogue.ts'
import { useDataset } from '../../shell/dataset.ts'
import { Controls } from './controls.tsx'
import { Labels, labelsHeading } from './labels.tsx'
import { Measures } from './measures.tsx'
import { setsQuery } from './queries.ts'
import { readQuestion, type ReadingSet } from './question.ts'

function Study({ catalogue, sets }: { catalogue: Catalogue; sets: ReadingSet[] }): ReactNode {
  const url = useUrlState()
  const question = readQuestion(catalogue, sets, url)
  const { reference } = question.shared
  const [measures, truth] = [question.measures, reference ? [reference] : []].map((list) => JSON.stringify(list))
  const labels = url.labels ?? catalogue.sources[0]?.name
  const unnamed = !url.measures || !url.truth || labels !== url.labels
  // The defaults change as the dataset grows, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ measures, truth, labels }, { replace: true })
  }, [labels, measures, truth, unnamed])
  return (
    <Stack gap="xl">
      <Controls {...{ catalogue, sets, question }} />
      <Measures question={question} />
      {reference && catalogue.sources.length > 0 ? (
        <Labels sources={catalogue.sources} {...{ question, reference }} />
      ) : (
        <Section {...labelsHeading}>
          <Empty title={reference ? 'This dataset has no label source' : 'Choose a reference'}>
            Labels are set against each subject’s mean lightness in the reference, which is best a colorimeter.
          </Empty>
        </Section>
      )}
    </Stack>
  )
}

export function ValidityTab(): ReactNode {
  const catalogue = useCatalogue()
  const sets = useApiQuery(setsQuery, { dataset: useDataset().slug }, ({ dataset }) =>
    found(dataset).readingSets.filter(({ count }) => count > 0),
  )
  return (
    <Loaded query={catalogue} height={560}>
      {(catalogue) => (
        <Loaded query={sets} height={560}>
          {(sets) =>
            sets.length > 0 ? (
              <Study catalogue={catalogue} sets={sets} />
            ) : (
              <Empty title="The study needs readings">Import a colorimeter’s readings, or measure the photos.</Empty>
            )
          }
        </Loaded>
      )}
    </Loaded>
  )
}
