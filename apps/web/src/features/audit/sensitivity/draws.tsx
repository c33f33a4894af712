import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { counted, decimal, percent } from '../../../ui/format.ts'
import { Chart } from '../../results/chart.tsx'
import { Part } from '../part.tsx'
import type { Audit } from '../results.ts'
import { Declined } from './declined.tsx'
import { histogramPlot } from './histogram-plot.ts'
import { partOf } from './results.ts'
import type { Study } from './study.ts'

const drawsQuery = graphql(`
  query AuditDraws(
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
          draws {
            reason
            basis
            spread {
              draws
              mean
              low
              high
              sameDirection
              histogram {
                from
                to
                count
              }
            }
          }
        }
      }
    }
  }
`)

const title = 'If doubtful labels had gone another way'

export function Draws({ study, audit }: { study: Study; audit: Audit }): ReactNode {
  const query = useApiQuery(drawsQuery, study.variables, (answer) => partOf(answer, 'draws'))
  const { gap, highest, lowest } = audit.disparity
  const [bins, { words }] = [query.data?.spread?.histogram, study.question.style]
  const drawing = useMemo(() => histogramPlot(bins ?? [], `Gap in ${words}`, gap.value), [bins, gap.value, words])
  return (
    <Part title={title} query={query} height={310}>
      {({ reason, basis, spread }) =>
        spread ? (
          <Chart
            level={2}
            title={title}
            description={`The audit, repeated with labels drawn from ${basis}.`}
            context={[...study.context, `${counted(spread.draws, 'draw')} from ${basis}`]}
            drawing={drawing}
            query={query.sent}
          >
            <Text size="sm">
              In 95% of {counted(spread.draws, 'draw')} the gap lies between <b>{decimal(spread.low)}</b> and{' '}
              <b>{decimal(spread.high)}</b>. {highest} stays above {lowest} in <b>{percent(spread.sameDirection)}</b> of
              them.
            </Text>
            <Text size="xs" c="dimmed">
              This spread is the labels’ alone, without the luck of the sample. Drawing labels does not undo the
              shrinking that wrong labels cause.
            </Text>
          </Chart>
        ) : (
          <Declined title={title} what="No labels were drawn." reason={reason} query={query.sent} />
        )
      }
    </Part>
  )
}
