import { Text } from '@mantine/core'
import { calibrationPlot } from '@tonemark/charts/calibration-plot'
import { useMemo, type ReactNode } from 'react'
import { count, decimal } from '../../ui/format.ts'
import { Chart } from '../results/chart.tsx'
import { useDetail } from './details.ts'
import { Part } from './part.tsx'
import type { Question } from './question.ts'

const title = 'Reliability diagram'
const mostDrawn = 24

export function Calibration({ question: { variables, groupedBy, context } }: { question: Question }): ReactNode {
  const query = useDetail(variables, 'calibration', ({ calibrated }) => calibrated)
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
