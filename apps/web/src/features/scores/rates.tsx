// Error rates on the page. One at which no error was seen stands as its upper bound.
import { Text } from '@mantine/core'
import { rateRows } from '@tonemark/charts/rate-rows'
import { boundedRate, isBound, rate } from '@tonemark/charts/score-numbers'
import type { ReactNode } from 'react'
import type { EstimateFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { Figure } from '../../ui/figures.tsx'
import type { Drawing } from '../results/chart.tsx'
import { EstimateFigure } from '../results/estimate.tsx'
import { intervalPlot, type IntervalRow } from '../results/interval-plot.ts'

graphql(`
  fragment ScoreGap on ScoreDisparity {
    gap {
      ...Estimate
    }
    ratio {
      ...Estimate
    }
    highest
    lowest
  }
`)

export function RateFigure({ label, estimate }: { label: string; estimate: EstimateFragment }): ReactNode {
  if (!isBound(estimate)) return <EstimateFigure label={label} estimate={estimate} format={rate} />
  return <Figure label={label} value={boundedRate(estimate)} note="No error seen: an upper bound" />
}

/** A value over a line of small print. Reasons go under the table. */
export function Cell({ children, note }: { children: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <div style={{ whiteSpace: 'nowrap' }}>
      {children}
      <Text fz={11} c="dimmed">
        {note}
      </Text>
    </div>
  )
}

export function EstimateCell({
  estimate: { value, low, high },
  format,
}: {
  estimate: EstimateFragment
  format: (value: number) => string
}): ReactNode {
  if (value == null) return 'n/a'
  return (
    <Cell note={low != null && high != null ? `${format(low)}–${format(high)}` : 'no interval'}>{format(value)}</Cell>
  )
}

export function RateCell({ estimate }: { estimate: EstimateFragment }): ReactNode {
  if (!isBound(estimate)) return <EstimateCell estimate={estimate} format={rate} />
  return <Cell note="no error seen">{boundedRate(estimate)}</Cell>
}

export const ratePlot = (rows: IntervalRow[], measure: string): Drawing => ({
  table: intervalPlot({ rows, headers: ['group', measure], format: rate }).table,
  plot: rateRows(rows, measure),
})

export const estimateColumns = (name: string): string[] => [name, `${name} low`, `${name} high`]
export const estimateCells = ({ value, low, high }: EstimateFragment): (number | null | undefined)[] => [
  value,
  low,
  high,
]
