import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { counted } from '../../../ui/format.ts'
import { Card } from '../../../ui/page.tsx'
import { Chart } from '../../results/chart.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { blockOf, groupPlot } from '../group-plot.ts'
import { Part } from '../part.tsx'
import { partOf } from './results.ts'
import type { Study } from './study.ts'

const bySourceQuery = graphql(`
  query AuditBySource(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
    $sources: [String!]
    $panels: [String!]
    $margin: Float
  ) {
    dataset(slug: $dataset) {
      audit(
        predictions: $predictions
        by: $by
        threshold: $threshold
        where: $where
        minGroupSize: $minGroupSize
        calibrationBins: $calibrationBins
        resampling: $resampling
      ) {
        labelSensitivity(metric: $metric, sources: $sources, panels: $panels, margin: $margin) {
          bySource {
            source
            sameGroups
            audit {
              ...Gap
            }
          }
        }
      }
    }
  }
`)

const title = 'The audit under each source'

function SourceChart({ study: { question, variables, context } }: { study: Study }): ReactNode {
  const query = useApiQuery(bySourceQuery, variables, (answer) => partOf(answer, 'bySource'))
  const { style } = question
  const audits = query.data
  const drawing = useMemo(() => {
    const blocks = (audits ?? []).map(({ source, audit }) => blockOf(audit, source))
    return groupPlot(blocks, style, { groups: 'group', blocks: 'source' })
  }, [audits, style])
  return (
    <Part title={title} query={query} height={310}>
      {(audits) => {
        const { n, exclusions } = audits[0]!.audit
        const foreign = audits.flatMap(({ source, sameGroups }) => (sameGroups ? [] : source))
        if (n === 0)
          return (
            <Card level={2} title={title} description="No image has a label from every ticked source. Tick fewer." />
          )
        return (
          <Chart
            level={2}
            title={title}
            description={`The same predictions for the same ${counted(n, 'image')}: only the labels differ. If the gap is real, the picture repeats. Lines and brackets are 95% intervals.`}
            context={[...context, `n = ${counted(n, 'shared image')}`]}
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
  if (study.variables.sources.length > 0) return <SourceChart study={study} />
  return <Card level={2} title={title} description="Tick another source to repeat the audit with its labels." />
}
