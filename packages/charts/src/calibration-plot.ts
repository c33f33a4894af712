import * as Plot from '@observablehq/plot'
import { colours } from './look.ts'
import type { Sketch } from './sketch.ts'

export interface Diagram {
  name: string
  /** Its ECE, as printed. */
  error: string
  compared: boolean
  bins: { n: number; confidence: number; accuracy: number }[]
}

const narrowest = 145
const widest = 300
const margins = { marginLeft: 60, marginRight: 16, marginTop: 24, marginBottom: 40 }

/** A small reliability diagram for each group, on shared axes. */
export function calibrationPlot(diagrams: Diagram[]): Sketch {
  return (fullWidth) => {
    const room = fullWidth - margins.marginLeft - margins.marginRight
    const columns = Math.min(diagrams.length, Math.max(2, Math.floor(room / narrowest)))
    const side = Math.min(widest, room / columns)
    const lines = Math.ceil(diagrams.length / columns)
    const placed = diagrams.map((diagram, at) => ({ ...diagram, fx: at % columns, fy: Math.floor(at / columns) }))
    const points = placed.flatMap(({ bins, fx, fy, compared }) => {
      const total = bins.reduce((sum, { n }) => sum + n, 0)
      return bins.map((bin) => ({
        ...bin,
        fx,
        fy,
        share: bin.n / total,
        colour: compared ? colours.accent : colours.neutral,
      }))
    })
    const least = Math.min(0.5, ...points.map(({ confidence }) => Math.floor(confidence * 10) / 10))
    const facet = { fx: 'fx', fy: 'fy' }
    const at = { ...facet, x: 'confidence', y: 'accuracy' }
    const axis = { tickFormat: '.0%', tickSize: 0, labelAnchor: 'center', labelArrow: 'none' } as const
    const ticks = { x: side > narrowest ? [least, (least + 1) / 2, 1] : [least, 1], y: [0, 0.25, 0.5, 0.75, 1] }
    const title = {
      ...facet,
      frameAnchor: 'top-left',
      dy: -17,
      lineWidth: (side * 0.85) / 12,
      textOverflow: 'ellipsis-middle',
    } as const
    return {
      ...margins,
      width: columns * side + margins.marginLeft + margins.marginRight,
      height: lines * Math.max(side * 0.85, 160) + margins.marginTop + margins.marginBottom,
      x: { ...axis, domain: [least, 1], ticks: ticks.x, inset: 10, label: 'How sure the model was' },
      y: { ...axis, domain: [0, 1], ticks: ticks.y, inset: 10, label: 'How often it was right' },
      fx: { axis: null, padding: 0.12 },
      fy: { axis: null, padding: 0.18 },
      r: { domain: [0, 1], range: [1.5, 10] },
      color: { type: 'identity' },
      marks: [
        Plot.rect(placed, { ...facet, fill: '#f7f8f9', rx: 4 }),
        Plot.link(placed, {
          ...facet,
          x1: least,
          y1: least,
          x2: 1,
          y2: 1,
          stroke: colours.muted,
          strokeDasharray: '3 3',
          strokeWidth: 1,
        }),
        Plot.line(points, { ...at, stroke: 'colour', strokeWidth: 1.5 }),
        Plot.dot(points, { ...at, r: 'share', fill: 'colour', stroke: 'white', strokeWidth: 1 }),
        Plot.text(placed, { ...title, text: 'name', fontWeight: 600 }),
        Plot.text(placed, {
          ...facet,
          text: 'error',
          frameAnchor: 'bottom-right',
          dx: -6,
          dy: -6,
          fill: colours.muted,
        }),
      ],
    }
  }
}
