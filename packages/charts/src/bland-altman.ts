import * as Plot from '@observablehq/plot'
import { colours } from './look.ts'
import { decimal } from './numbers.ts'
import type { Figure, Sketch } from './sketch.ts'

export interface BlandAltman extends Record<'bias' | 'lowerLimit' | 'upperLimit', Figure> {
  points: { mean: number; difference: number; colour: { hex: string } }[]
}

/** Each difference from the reference, in the colour that was measured. The bands are the lines' intervals. */
export function blandAltman({ points, bias, lowerLimit, upperLimit }: BlandAltman): Sketch {
  const lines = [
    { ...upperLimit, name: 'Upper limit' },
    { ...bias, name: 'Bias' },
    { ...lowerLimit, name: 'Lower limit' },
  ].filter(({ value }) => value != null)
  const axis = { nice: true, tickSize: 0, tickPadding: 8, labelAnchor: 'center', labelArrow: 'none' } as const
  return (width) => ({
    ...{ height: 320, marginTop: 12, marginBottom: 44, marginLeft: 52, marginRight: 72 },
    x: { ...axis, ticks: width / 90, inset: 6, label: 'Mean of the two (L*)' },
    y: { ...axis, ticks: 6, grid: true, label: 'Measure − reference (L*)' },
    color: { type: 'identity' },
    marks: [
      Plot.rect(
        lines.filter(({ low }) => low != null),
        { y1: 'low', y2: 'high', fill: colours.accent, fillOpacity: 0.12 },
      ),
      Plot.ruleY([0], { stroke: colours.muted }),
      Plot.dot(points, {
        x: 'mean',
        y: 'difference',
        r: 3,
        fill: ({ colour }) => colour.hex,
        stroke: colours.muted,
        strokeWidth: 0.4,
      }),
      Plot.ruleY(lines, { y: 'value', stroke: colours.accent, strokeWidth: 1.5, strokeDasharray: '5 3' }),
      Plot.text(lines, {
        ...{ y: 'value', text: ({ name, value }) => `${name}\n${decimal(value, 1)}` },
        ...{ frameAnchor: 'right', textAnchor: 'start', dx: 6, fill: colours.accentDark },
      }),
    ],
  })
}
