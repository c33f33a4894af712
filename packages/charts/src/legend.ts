import * as Plot from '@observablehq/plot'
import { characterWidth } from './axis-margin.ts'
import { colours } from './look.ts'

export interface Series {
  name: string
  stroke: string
  strokeDasharray?: string
}

/** None is a brown or a pink, which could be taken for the skin tone of its group. */
const strokes = [colours.accent, '#8a3ffc', '#4c9a1f', '#d02670', '#1192e8', '#002d9c']
const dashes = [undefined, '7 3', '2 2']

/** More lines than this cannot be told apart. */
export const MOST_SERIES = 12

/** Neighbours differ in dashes as well as in colour, for print and for colour-blind readers. */
export const seriesOf = (lines: { name: string; pooled?: boolean }[]): Series[] =>
  lines.map(({ name, pooled }, at) =>
    pooled
      ? { name, stroke: lines.length > 1 ? colours.neutral : colours.accent }
      : { name, stroke: strokes[at % strokes.length]!, strokeDasharray: dashes[(at + Math.floor(at / 6)) % 3] },
  )

const [SAMPLE, GAP, LINE] = [22, 14, 18]

/** A legend that is part of the SVG, and wraps. The chart's top margin must be its `height`. */
export function legend(series: Series[], width: number, marginLeft: number): { height: number; marks: Plot.Markish } {
  let [x, y] = [0, 0]
  const placed = series.map((one) => {
    const length = SAMPLE + 6 + one.name.length * characterWidth
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE]
    const left = x
    x += length + GAP
    return { ...one, left, top: y }
  })
  const height = y + LINE + 12
  const marks = placed.map(({ name, left, top, ...look }) => {
    const [dx, dy] = [left - marginLeft, top + LINE / 2 - height]
    const corner = { frameAnchor: 'top-left', dy } as const
    const line: Plot.VectorShapeImplementation = {
      draw(context) {
        context.moveTo(0, 0)
        context.lineTo(SAMPLE, 0)
      },
    }
    return [
      Plot.vector([name], {
        ...{ ...corner, ...look, dx, x: null, y: null },
        ...({ shape: line, anchor: 'start', strokeWidth: 2.5, strokeLinecap: 'butt' } as const),
      }),
      Plot.text([name], {
        ...{ ...corner, dx: dx + SAMPLE + 6, lineWidth: (width - SAMPLE - 6) / 12 },
        ...({ lineAnchor: 'middle', textOverflow: 'ellipsis-middle' } as const),
      }),
    ]
  })
  return { height, marks }
}
