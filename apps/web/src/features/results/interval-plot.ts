import { intervals, type Intervals } from '@tonemark/charts/intervals'
import type { EstimateFragment } from '../../generated/graphql.ts'
import type { Drawing } from './chart.tsx'
import { pickable } from './pickable.ts'

export interface IntervalRow {
  name: string
  estimate: EstimateFragment
  /** Units behind the estimate. */
  n: number
  /** Drawn on a tinted band. */
  current?: boolean
}

interface Options extends Omit<Intervals, 'measure' | 'render'> {
  rows: IntervalRow[]
  /** What the rows are, and what is measured: the CSV's first two headers. */
  headers: [rows: string, measure: string]
  onPick?: (index: number) => void
}

/** One estimate a row: a dot, its interval, and its value in figures. */
export function intervalPlot({ headers, onPick, ...options }: Options): Drawing {
  const { rows, format } = options
  const label = (index: number): string => {
    const { name, estimate } = rows[index]!
    return `${name}: ${estimate.value == null ? 'n/a' : format(estimate.value)}`
  }
  return {
    table: {
      columns: [...headers, 'low', 'high', 'n', 'reason'],
      rows: rows.map(({ name, n, estimate: { value, low, high, reason } }) => [name, value, low, high, n, reason]),
    },
    plot: intervals({ ...options, measure: headers[1], render: onPick && pickable({ columns: 1, label, onPick }) }),
  }
}
