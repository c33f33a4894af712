import * as Plot from '@observablehq/plot'
import { DECIMALS, type Notation } from '@tonemark/charts/notation'
import { colours } from '../../ui/theme.ts'
import type { Drawing } from '../results/chart.tsx'
import { intervalPlot, type IntervalRow } from '../results/interval-plot.ts'

interface Options {
  /** A flagged row gets a triangle before its name, and is drawn in the colour of a caution. */
  rows: (IntervalRow & { flagged?: boolean })[]
  headers: [rows: string, measure: string]
  notation?: Notation
  onPick?: (index: number) => void
}

const caution = '#a86a00'

/** Differences with their intervals, against a line at zero. */
export function differencePlot({ rows, notation = DECIMALS, ...options }: Options): Drawing {
  const marked = rows.map((row) => (row.flagged ? { ...row, name: `▲ ${row.name}` } : row))
  const flagged = rows.flatMap(({ estimate, flagged }, y) => (flagged ? { ...estimate, y } : []))
  return {
    table: intervalPlot({ ...options, rows, ...notation }).table,
    plot: (width) => {
      const plot = intervalPlot({ ...options, rows: marked, ...notation }).plot(width)
      const inert = { pointerEvents: 'none' }
      return {
        ...plot,
        marks: [
          Plot.ruleX([0], { ...inert, stroke: colours.muted }),
          plot.marks,
          Plot.ruleY(
            flagged.filter(({ low }) => low != null),
            { ...inert, y: 'y', x1: 'low', x2: 'high', stroke: caution, strokeWidth: 2.5 },
          ),
          Plot.dot(flagged, { ...inert, y: 'y', x: 'value', fill: caution, r: 4 }),
        ],
      }
    },
  }
}
