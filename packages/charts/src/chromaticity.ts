// Irises in the plane of r = R / (R + G + B) and g = G / (R + G + B).
import * as Plot from '@observablehq/plot'
import { legend, seriesOf } from './legend.ts'
import { colours } from './look.ts'
import type { Figure, Sketch } from './sketch.ts'

type Point = { r: number; g: number }
type EyePoint = Point & { hex: string; colour?: string | null }

const MARGINS = { marginTop: 12, marginBottom: 44, marginLeft: 60, marginRight: 16 }
const AXIS = { grid: true, tickSize: 0, tickPadding: 8, labelAnchor: 'center', labelArrow: 'none' } as const
/** Keeps a single point from having no extent. */
const LEAST_SPAN = 0.002
const PADDING = 1.25
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'wye'] as const

/** Axes that hold the points, on one scale, so that equal distances look equal in any direction. */
function plane(
  points: Point[],
  labels: [string, string],
  width: number,
  height: number,
  marginTop = MARGINS.marginTop,
): Plot.PlotOptions {
  const [across, down] = [width - MARGINS.marginLeft - MARGINS.marginRight, height - marginTop - MARGINS.marginBottom]
  const extent = (name: keyof Point): { middle: number; span: number } => {
    const values = points.map((point) => point[name])
    const [least, most] = [Math.min(...values), Math.max(...values)]
    return { middle: (least + most) / 2, span: Math.max(most - least, LEAST_SPAN) }
  }
  const [r, g] = [extent('r'), extent('g')]
  const perPixel = PADDING * Math.max(r.span / across, g.span / down)
  const around = (middle: number, pixels: number): number[] =>
    [-0.5, 0.5].map((end) => middle + end * pixels * perPixel)
  return {
    ...{ ...MARGINS, marginTop, height },
    x: { ...AXIS, domain: around(r.middle, across), ticks: across / 80, label: labels[0] },
    y: { ...AXIS, domain: around(g.middle, down), ticks: down / 60, label: labels[1] },
    color: { type: 'identity' },
  }
}

/** Each eye in its own colour and in the shape of its label. The labelled centres serve as the legend. */
export function chromaticityPlot(eyes: EyePoint[], groups: { name: string; centre: Point }[]): Sketch {
  const centres = groups.map(({ name, centre }, at) => ({ name, ...centre, symbol: SYMBOLS[at % SYMBOLS.length]! }))
  const unlabelled = groups.length > 0 ? 'cross' : 'circle'
  const at = { x: 'r', y: 'g' }
  return (width) => ({
    ...plane([...eyes, ...centres], ['r', 'g'], width, Math.min(420, width)),
    marks: [
      Plot.dot(eyes, {
        ...{ ...at, r: 5, fill: 'hex', stroke: 'white', strokeWidth: 0.5 },
        symbol: ({ colour }: EyePoint) => centres.find(({ name }) => name === colour)?.symbol ?? unlabelled,
      }),
      Plot.dot(centres, { ...at, symbol: 'symbol', r: 10, stroke: 'white', strokeWidth: 4 }),
      Plot.dot(centres, { ...at, symbol: 'symbol', r: 10, stroke: colours.accent, strokeWidth: 2 }),
      Plot.text(centres, {
        ...at,
        text: 'name',
        dy: -22,
        fontWeight: 600,
        fill: colours.ink,
        stroke: 'white',
        strokeWidth: 4,
      }),
    ],
  })
}

/** Mean shifts as arrows from no change, inside a circle whose radius is the distance between two colours. */
export function shiftPlot(
  shifts: { name: string; r: Figure; g: Figure }[],
  nearest?: { name: string; distance: number },
): Sketch {
  const series = seriesOf(shifts)
  const circle = nearest
    ? Array.from({ length: 73 }, (_, step) => (step * Math.PI) / 36).map((angle) => ({
        r: nearest.distance * Math.cos(angle),
        g: nearest.distance * Math.sin(angle),
      }))
    : []
  const circleLook = { stroke: colours.muted, strokeDasharray: '3 3' }
  const ends = shifts.flatMap(({ r, g }) =>
    (['value', 'low', 'high'] as const).map((end) => ({ r: r[end] ?? 0, g: g[end] ?? 0 })),
  )
  return (width) => {
    const key = legend(
      [...series, ...(nearest ? [{ name: nearest.name, ...circleLook }] : [])],
      width,
      MARGINS.marginLeft,
    )
    return {
      ...plane(
        [{ r: 0, g: 0 }, ...ends, ...circle],
        ['Change in r', 'Change in g'],
        width,
        280 + key.height,
        key.height,
      ),
      marks: [
        key.marks,
        Plot.ruleX([0], { stroke: colours.neutral }),
        Plot.ruleY([0], { stroke: colours.neutral }),
        Plot.line(circle, { x: 'r', y: 'g', ...circleLook }),
        shifts.map(({ r, g }, at) => {
          const { stroke, strokeDasharray } = series[at]!
          const bars =
            r.low == null
              ? []
              : [
                  [r.low, g.value, r.high, g.value],
                  [r.value, g.low, r.value, g.high],
                ]
          return [
            Plot.link(bars, { x1: '0', y1: '1', x2: '2', y2: '3', stroke, strokeOpacity: 0.35, strokeWidth: 4 }),
            Plot.arrow([[r.value, g.value]], {
              x1: 0,
              y1: 0,
              x2: '0',
              y2: '1',
              stroke,
              strokeDasharray,
              strokeWidth: 2,
            }),
            Plot.dot([[r.value, g.value]], { fill: stroke, r: 2 }),
          ]
        }),
      ],
    }
  }
}
