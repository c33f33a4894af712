import * as Plot from '@observablehq/plot'
import { colours } from './look.ts'
import { count } from './numbers.ts'
import type { Sketch } from './sketch.ts'

export interface LightnessRow {
  name: string
  n: number
  histogram: Record<'from' | 'to' | 'count', number>[]
  /** Their mean, which fills the bars. */
  colour: { hex: string }
  swatches: { lab: { l: number }; hex: string }[]
  /** Gets a dashed line. */
  threshold?: number | null
}

/** In pixels from the top of a row. */
const [TITLE, TALLEST, BASE, SWATCHES, HEIGHT] = [10, 20, 50, 58, 70]
const margins = { marginTop: 2, marginBottom: 42, marginLeft: 12, marginRight: 12 }

/**
 * A histogram of L* for each row, over swatches of the colours themselves. Each has its own height scale. They share
 * one axis, which must reach the values of `span`.
 */
export function lightnessRows(rows: LightnessRow[], span: number[] = []): Sketch {
  const placed = rows.map((row, at) => ({ ...row, top: at * HEIGHT }))
  const bars = placed.flatMap(({ histogram, top, colour }) => {
    const most = Math.max(...histogram.map((bin) => bin.count))
    const heightOf = (n: number): number => Math.max(1, ((BASE - TALLEST) * n) / most)
    return histogram.map((bin) => ({ ...bin, y1: top + BASE, y2: top + BASE - heightOf(bin.count), hex: colour.hex }))
  })
  const swatches = placed.flatMap(({ swatches, top }) =>
    swatches.map(({ lab, hex }) => ({ l: lab.l, hex, y: top + SWATCHES })),
  )
  const edges = [...span, ...bars.flatMap(({ from, to }) => [from, to])]
  const line = { y: ({ top }: { top: number }) => top + TITLE }
  return (width) => ({
    ...margins,
    height: rows.length * HEIGHT + margins.marginTop + margins.marginBottom,
    x: {
      domain: edges.length > 0 ? [Math.min(...edges), Math.max(...edges)] : [0, 100],
      ...{ nice: true, ticks: width / 70, tickSize: 0, tickPadding: 8 },
      ...{ label: 'Lightness (L*)', labelAnchor: 'center', labelArrow: 'none' },
    },
    y: { domain: [rows.length * HEIGHT, 0], axis: null },
    color: { type: 'identity' },
    marks: [
      Plot.ruleY(placed, { y: ({ top }) => top + BASE, stroke: colours.line }),
      Plot.rect(bars, {
        x1: 'from',
        x2: 'to',
        y1: 'y1',
        y2: 'y2',
        fill: 'hex',
        stroke: colours.muted,
        strokeWidth: 0.4,
      }),
      Plot.dot(swatches, { x: 'l', y: 'y', r: 5, symbol: 'square', fill: 'hex', stroke: 'white', strokeWidth: 0.75 }),
      Plot.ruleX(
        placed.filter(({ threshold }) => threshold != null),
        {
          x: 'threshold',
          y1: ({ top }) => top + TALLEST - 2,
          y2: ({ top }) => top + BASE,
          stroke: colours.accent,
          strokeWidth: 1.5,
          strokeDasharray: '3 2',
        },
      ),
      Plot.text(placed, {
        ...{ ...line, text: 'name', frameAnchor: 'left', fontWeight: 600 },
        ...{ lineWidth: (width - 110) / 13, textOverflow: 'ellipsis-middle' },
      }),
      Plot.text(placed, { ...line, text: ({ n }) => `n = ${count(n)}`, frameAnchor: 'right', fill: colours.muted }),
    ],
  })
}
