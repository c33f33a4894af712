import { Text } from '@mantine/core'
import { useMemo, type ComponentProps, type ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import { counted } from '../../../ui/format.ts'
import { Card } from '../../../ui/page.tsx'
import { Chart } from '../../results/chart.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { blockOf, groupPlot, type Block } from '../group-plot.ts'
import { Part } from '../part.tsx'
import { usePart } from './results.ts'
import type { GapStudy, Study } from './study.ts'

/** One source's groups, on what all the sources label. */
interface Repeat {
  source: string
  sameGroups: boolean
  block: Block
  n: number
  exclusions?: ComponentProps<typeof Exclusions>['exclusions']
}

interface Props {
  study: GapStudy
  query: ApiQuery<Repeat[]>
  /** What is put into groups, and what the figures are computed from. */
  member: string
  outcomes: string
}

export function BySourceCard({ study, query, member, outcomes }: Props): ReactNode {
  const { measure, nouns, context } = study
  const title = `The ${nouns.analysis} under each source`
  const repeats = query.data
  const drawing = useMemo(() => {
    const blocks = (repeats ?? []).map(({ source, block }) => ({ ...block, name: source }))
    return groupPlot(blocks, measure, { groups: 'group', blocks: 'source' })
  }, [repeats, measure])
  if (study.chosen.sources.length === 0)
    return (
      <Card
        level={2}
        title={title}
        description={`Tick another source to repeat the ${nouns.analysis} with its labels.`}
      />
    )
  return (
    <Part title={title} query={query} height={310}>
      {(repeats) => {
        const { n, exclusions = [] } = repeats[0]!
        const foreign = repeats.flatMap(({ source, sameGroups }) => (sameGroups ? [] : source))
        if (n === 0)
          return (
            <Card
              level={2}
              title={title}
              description={`No ${member} has a label from every ticked source. Tick fewer.`}
            />
          )
        return (
          <Chart
            level={2}
            title={title}
            description={`The same ${outcomes} for the same ${counted(n, member)}: only the labels differ. If the gap is real, the picture repeats. Lines and brackets are 95% intervals.`}
            context={[...context, `n = ${counted(n, `shared ${member}`)}`]}
            drawing={drawing}
            query={query.sent}
          >
            {foreign.length > 0 && (
              <Text size="xs" c="dimmed">
                On a scale that does not fold into these groups, and so with groups of its own: {foreign.join('; ')}.
              </Text>
            )}
            <Exclusions exclusions={exclusions} />
          </Chart>
        )
      }}
    </Part>
  )
}

export function BySource({ study }: { study: Study }): ReactNode {
  const query = usePart(
    study,
    'bySource',
    (repeats) =>
      repeats.map(({ audit, ...repeat }) => ({
        ...repeat,
        block: blockOf(audit),
        n: audit.n,
        exclusions: audit.exclusions,
      })),
    { enabled: study.chosen.sources.length > 0 },
  )
  return <BySourceCard study={study} query={query} member="image" outcomes="predictions" />
}
