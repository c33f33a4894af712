import * as Plot from '@observablehq/plot'
import { labelRoom } from '@tonemark/charts/axis-margin'
import type { SourceSummaryFragment } from '../../generated/graphql.ts'
import { count } from '../../ui/format.ts'
import { colours } from '../../ui/theme.ts'
import type { Drawing } from '../results/chart.tsx'

/** A count per category, in the category's own colour where it has one. */
export function distribution(
  categories: SourceSummaryFragment['scale']['categories'],
  counts: number[],
  counted: string,
): Drawing {
  const bars = categories.map(({ label, swatch }, y) => ({
    label,
    y,
    x: counts[y] ?? 0,
    fill: swatch ?? colours.accent,
  }))
  return {
    table: { columns: ['category', counted], rows: bars.map(({ label, x }) => [label, x]) },
    plot: (width) => {
      const { margin, lineWidth } = labelRoom(
        bars.map(({ label }) => label),
        width * 0.4,
      )
      return {
        height: Math.max(132, bars.length * 17),
        marginTop: 0,
        marginBottom: 0,
        marginLeft: margin,
        marginRight: 64,
        x: { axis: null, domain: [0, Math.max(...counts, 1)] },
        y: { type: 'band', label: null, padding: 0.2 },
        color: { type: 'identity' },
        marks: [
          Plot.axisY({
            tickFormat: (y: number) => bars[y]?.label,
            tickSize: 0,
            tickPadding: 8,
            lineWidth,
            textOverflow: 'ellipsis',
          }),
          Plot.barX(bars, { x: 'x', y: 'y', fill: 'fill', stroke: 'black', strokeOpacity: 0.18, rx: 2 }),
          Plot.text(bars, { x: 'x', y: 'y', text: ({ x }) => count(x), textAnchor: 'start', dx: 6 }),
        ],
      }
    },
  }
}
