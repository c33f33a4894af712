import * as Plot from '@observablehq/plot'
import { characterWidth, labelRoom } from './axis-margin.ts'
import { colours } from './look.ts'
import type { Figure, Sketch } from './sketch.ts'

export interface Intervals {
  /** One that is `current` is drawn on a tinted band. */
  rows: { name: string; estimate: Figure; current?: boolean }[]
  measure: string
  format: (value: number) => string
  /** What is printed beside a row, if not just its value. */
  figure?: (estimate: Figure) => string
  tickFormat?: string | ((value: number) => string)
  /** Values that the axis must reach. */
  span?: number[]
  /** A value that gets a dashed line, such as no difference. */
  reference?: number
  rowHeight?: number
  /** Of the rows' bands, for a page that makes buttons of them. */
  render?: Plot.RenderFunction
}

/** One estimate a row: a dot, its interval, and its value in figures. */
export function intervals({
  rows,
  measure,
  format,
  figure = ({ value }) => (value == null ? 'n/a' : format(value)),
  tickFormat,
  span = [0],
  reference,
  rowHeight = 26,
  render,
}: Intervals): Sketch {
  const points = rows.map(({ estimate, name, current }, y) => ({ ...estimate, name, current, y }))
  const reach = [...span, ...points.flatMap(({ value, low, high }) => [value, low, high].filter((end) => end != null))]
  const marginRight = Math.max(60, ...points.map((point) => figure(point).length * characterWidth + 11))
  return (width) => {
    const { margin, lineWidth } = labelRoom(
      rows.map(({ name }) => name),
      width * 0.45,
    )
    return {
      height: rows.length * rowHeight + 48,
      marginLeft: margin,
      marginRight,
      marginTop: 4,
      marginBottom: 44,
      x: {
        domain: [Math.min(...reach), Math.max(...reach)],
        nice: true,
        grid: true,
        ticks: Math.max(2, (width - margin - marginRight) / 70),
        tickFormat,
        tickSize: 0,
        label: measure,
        labelAnchor: 'center',
        labelArrow: 'none',
      },
      y: { type: 'band', domain: points.map(({ y }) => y), padding: 0, label: null },
      marks: [
        Plot.axisY({
          tickFormat: (y: number) => rows[y]?.name,
          tickSize: 0,
          tickPadding: 8,
          lineWidth,
          textOverflow: 'ellipsis',
        }),
        Plot.cellY(points, {
          y: 'y',
          fill: colours.accent,
          fillOpacity: ({ current }) => (current ? 0.1 : 0),
          rx: 3,
          render,
        }),
        Plot.ruleX(reference === undefined ? [] : [reference], { stroke: colours.muted, strokeDasharray: '3 3' }),
        Plot.ruleY(
          points.filter(({ low }) => low != null),
          { y: 'y', x1: 'low', x2: 'high', stroke: colours.accent, strokeWidth: 2, pointerEvents: 'none' },
        ),
        Plot.dot(points, { y: 'y', x: 'value', fill: colours.accent, r: 3.5, pointerEvents: 'none' }),
        Plot.text(points, {
          y: 'y',
          text: (point: Figure) => figure(point),
          frameAnchor: 'right',
          dx: marginRight - 2,
          fontVariant: 'tabular-nums',
        }),
      ],
      opacity: { type: 'identity' },
    }
  }
}
