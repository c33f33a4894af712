import * as Plot from '@observablehq/plot'
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile'
import { characterWidth } from './axis-margin.ts'
import { legend, seriesOf } from './legend.ts'
import { colours } from './look.ts'
import { roundRate } from './score-numbers.ts'
import type { Sketch } from './sketch.ts'

export type ErrorPoint = Record<'fmr' | 'fnmr', number>

export interface ErrorCurve {
  name: string
  /** Of all groups together. */
  pooled?: boolean
  points: ErrorPoint[]
  /** Its rates at the threshold. */
  marked?: ErrorPoint
}

/** An axis of rates. Ticks are listed from the most wanted, and each is drawn if there is room. */
interface Axis {
  label: string
  place: (share: number) => number
  ends: [number, number]
  ticks: number[]
}

const decades = Array.from({ length: 12 }, (_, at) => Number(`1e-${at + 1}`))
const decadeBelow = (share: number): number => decades.find((decade) => decade <= share) ?? share

/** The smallest rate above zero, or a tenth where all are larger. */
const leastOf = (curves: ErrorCurve[], rate: keyof ErrorPoint): number =>
  curves
    .flatMap(({ points, marked }) => [...points, marked ?? []].flat())
    .reduce((least, point) => (point[rate] > 0 ? Math.min(least, point[rate]) : least), 0.1)

function spacedTicks({ place, ends, ticks }: Axis, length: number, room: (tick: number) => number): number[] {
  const pixels = length / (place(ends[1]) - place(ends[0]))
  const kept: number[] = []
  for (const tick of ticks.filter((tick) => tick >= ends[0] && tick <= ends[1])) {
    const clear = (other: number): boolean =>
      Math.abs(place(tick) - place(other)) * pixels >= (room(tick) + room(other)) / 2
    if (kept.every(clear)) kept.push(tick)
  }
  return kept
}

function curvePlot(
  curves: ErrorCurve[],
  x: Axis,
  y: Axis,
  yOf: (point: ErrorPoint) => number,
  diagonal = false,
): Sketch {
  const series = seriesOf(curves)
  const within = ({ ends }: Axis, share: number): number => Math.min(ends[1], Math.max(ends[0], share))
  const drawable = (point: ErrorPoint): boolean => Number.isFinite(x.place(point.fmr) + y.place(yOf(point)))
  const textWidth = (tick: number): number => roundRate(tick).length * characterWidth + 12
  return (width) => {
    const side = Math.min(380, Math.max(240, width * 0.7))
    const yTicks = spacedTicks(y, side, () => 22)
    const marginLeft = Math.max(...yTicks.map(textWidth), 30) + 20
    const xTicks = spacedTicks(x, width - marginLeft - 20, textWidth)
    const key = legend(series, width, marginLeft)
    const axis = { tickSize: 0, tickPadding: 8, labelAnchor: 'center', labelArrow: 'none', text: roundRate } as const
    const shared = [Math.max(x.ends[0], y.ends[0]), Math.min(x.ends[1], y.ends[1])]
    return {
      ...{ height: key.height + side + 46, marginTop: key.height, marginBottom: 46, marginLeft, marginRight: 20 },
      x: { domain: x.ends.map(x.place) },
      y: { domain: y.ends.map(y.place) },
      marks: [
        Plot.gridX(xTicks.map(x.place)),
        Plot.gridY(yTicks.map(y.place)),
        Plot.axisX(xTicks, { ...axis, x: x.place, label: x.label }),
        Plot.axisY(yTicks, { ...axis, y: y.place, label: y.label }),
        Plot.rect([{}], { fill: 'none', stroke: colours.line }),
        diagonal
          ? Plot.line(shared, { x: x.place, y: y.place, stroke: colours.muted, strokeWidth: 1, strokeDasharray: '1 4' })
          : null,
        curves.map(({ points }, at) =>
          Plot.line(points.filter(drawable), {
            ...{ x: ({ fmr }: ErrorPoint) => x.place(fmr), y: (point: ErrorPoint) => y.place(yOf(point)) },
            ...{ stroke: series[at]!.stroke, strokeDasharray: series[at]!.strokeDasharray },
            ...({ strokeWidth: 2, strokeLinecap: 'butt', clip: true } as const),
          }),
        ),
        curves.map(({ marked }, at) => {
          if (!marked) return null
          const [across, up] = [within(x, marked.fmr), within(y, yOf(marked))]
          const { stroke } = series[at]!
          const look =
            across === marked.fmr && up === yOf(marked) ? { fill: stroke, stroke: 'white' } : { fill: 'white', stroke }
          return Plot.dot([[x.place(across), y.place(up)]], { ...look, r: 5, strokeWidth: 1.5 })
        }),
        key.marks,
      ],
    }
  }
}

export const normalDeviate = (share: number): number => normalQuantile(share, 0, 1)

/**
 * FNMR against FMR on normal-deviate axes, where normal scores give straight lines: "The DET Curve in Assessment of
 * Detection Task Performance" (Martin and others). A threshold's dot that lies past an edge is drawn hollow, on it.
 */
export function detPlot(curves: ErrorCurve[]): Sketch {
  // The axes stop at a half, unless a curve runs on past that where the other rate can be seen.
  const reach = (rate: keyof ErrorPoint, other: keyof ErrorPoint): number => {
    const seen = curves.flatMap(({ points }) => points.filter((point) => point[other] > 0 && point[rate] < 1))
    const most = seen.reduce((most, point) => Math.max(most, point[rate]), 0)
    return [0.5, 0.8].find((end) => end >= most) ?? 0.95
  }
  const axis = (label: string, rate: keyof ErrorPoint, other: keyof ErrorPoint): Axis => ({
    label,
    place: normalDeviate,
    ends: [decadeBelow(leastOf(curves, rate)), reach(rate, other)],
    ticks: [...decades, 0.5, 0.95, 0.8, 0.05, 0.2, 0.02, 0.005, 0.002],
  })
  const [x, y] = [axis('False match rate (FMR)', 'fmr', 'fnmr'), axis('False non-match rate (FNMR)', 'fnmr', 'fmr')]
  return curvePlot(curves, x, y, ({ fnmr }) => fnmr, true)
}

/** The share of mated comparisons that match, against FMR on a logarithmic axis. */
export function rocPlot(curves: ErrorCurve[]): Sketch {
  const seen = curves.flatMap(({ points }) => points.filter(({ fmr }) => fmr > 0))
  const worst = seen.reduce((most, { fnmr }) => Math.max(most, fnmr), 0)
  const span = [0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5].find((span) => span >= worst) ?? 1
  const ticks = [0, 5, 1, 2, 3, 4].map((step) => 1 - (span * step) / 5)
  return curvePlot(
    curves,
    {
      ...{ label: 'False match rate (FMR)', place: Math.log10 },
      ...{ ends: [decadeBelow(leastOf(curves, 'fmr')), 1], ticks: [1, ...decades] },
    },
    { label: 'True match rate (1 − FNMR)', place: (share) => share, ends: [1 - span, 1], ticks },
    ({ fnmr }) => 1 - fnmr,
  )
}
