import * as Plot from '@observablehq/plot'
import { characterWidth, labelRoom } from './axis-margin.ts'
import { colours } from './look.ts'
import type { Sketch } from './sketch.ts'

interface Bar {
  value: number
  text: string
}

const fills = [colours.neutral, colours.accent]

/** Two bars a row, each with its value in figures, under a legend that is part of the SVG. */
export function pairedBars(series: [string, string], rows: { name: string; bars: [Bar, Bar] }[]): Sketch {
  const bars = rows.flatMap(({ bars }, row) => bars.map((bar, side) => ({ ...bar, row, side })))
  return (width) => {
    const { margin, lineWidth } = labelRoom(
      rows.map(({ name }) => name),
      width * 0.35,
    )
    const at = { fy: 'row', y: 'side', x: 'value' }
    return {
      height: 48 + rows.length * Math.max(48, Math.min(76, 230 / rows.length)),
      marginTop: 48,
      marginBottom: 0,
      marginLeft: margin,
      marginRight: Math.max(...bars.map(({ text }) => text.length)) * characterWidth + 8,
      x: { axis: null, domain: [0, Math.max(...bars.map(({ value }) => value)) || 1] },
      y: { axis: null, type: 'band', padding: 0.1 },
      fy: { label: null, padding: 0.25 },
      marks: [
        Plot.axisFy({
          anchor: 'left',
          tickFormat: (row: number) => rows[row]?.name,
          tickPadding: 8,
          lineWidth,
          textOverflow: 'ellipsis',
        }),
        Plot.barX(bars, { ...at, fill: ({ side }) => fills[side], rx: 2 }),
        Plot.text(bars, { ...at, text: 'text', textAnchor: 'start', dx: 6 }),
        series.map((name, side) => {
          const place = { facet: 'super', frameAnchor: 'top-left', dy: -40 + side * 18 } as const
          return [
            Plot.dot([name], { ...place, x: null, y: null, dx: 5 - margin, symbol: 'square', r: 5, fill: fills[side] }),
            Plot.text([name], { ...place, dx: 16 - margin, lineAnchor: 'middle' }),
          ]
        }),
      ],
    }
  }
}
