import { Text } from '@mantine/core'
import { calibrationPlot } from '@tonemark/charts/calibration-plot'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { count, decimal } from '../../ui/format.ts'
import { Chart } from '../results/chart.tsx'
import { Part } from './part.tsx'
import type { Question } from './question.ts'
import { auditOf } from './results.ts'

const calibrationQuery = graphql(`
  query AuditCalibration(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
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
        groups {
          name
          compared
          n
          metric(metric: ECE) {
            value
          }
          calibration {
            from
            to
            n
            confidence
            accuracy
          }
        }
      }
    }
  }
`)

const title = 'Reliability diagram'
const mostDrawn = 24

export function Calibration({ question: { variables, groupedBy, context } }: { question: Question }): ReactNode {
  const query = useApiQuery(calibrationQuery, variables, (answer) => auditOf(answer).groups)
  const groups = query.data
  const drawing = useMemo(() => {
    const largest = new Set(groups?.toSorted((a, b) => b.n - a.n).slice(0, mostDrawn))
    return {
      plot: calibrationPlot(
        (groups ?? [])
          .filter((group) => largest.has(group))
          .map(({ name, compared, metric: { value }, calibration }) => ({
            ...{ name, compared, bins: calibration ?? [] },
            error: value == null ? '' : `ECE ${decimal(value)}`,
          })),
      ),
      table: {
        columns: [groupedBy, 'from', 'to', 'n', 'confidence', 'accuracy'],
        rows: (groups ?? []).flatMap(({ name, calibration }) =>
          (calibration ?? []).map(({ from, to, n, confidence, accuracy }) => [name, from, to, n, confidence, accuracy]),
        ),
      },
    }
  }, [groupedBy, groups])
  return (
    <Part title={title} query={query} height={250}>
      {({ length }) => (
        <Chart
          level={2}
          title={title}
          description="Can its confidence be trusted in each group? Dots on the dashed line say yes; below it, the model is too sure. A larger dot holds more of the group’s images."
          {...{ context, drawing, query: query.sent }}
        >
          {length > mostDrawn && (
            <Text size="xs" c="dimmed">
              The {mostDrawn} largest of {count(length)} groups. The CSV has them all.
            </Text>
          )}
        </Chart>
      )}
    </Part>
  )
}
