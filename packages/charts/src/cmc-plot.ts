import * as Plot from '@observablehq/plot'
import { legend, seriesOf } from './legend.ts'
import { roundRate } from './score-numbers.ts'
import type { Sketch } from './sketch.ts'

export interface RankCurve {
  name: string
  /** Of all groups together. */
  pooled?: boolean
  points: Record<'rank' | 'rate', number>[]
}

/** The cumulative match characteristic: the share of probes whose mate is at each rank or better. */
export function cmcPlot(curves: RankCurve[]): Sketch {
  const series = seriesOf(curves)
  const all = curves.flatMap(({ points }) => points)
  const least = Math.min(0.99, ...all.map(({ rate }) => rate))
  const ranks = Math.max(2, ...all.map(({ rank }) => rank))
  const axis = { tickSize: 0, tickPadding: 8, labelAnchor: 'center', labelArrow: 'none', grid: true } as const
  const marginLeft = 68
  return (width) => {
    const key = legend(series, width, marginLeft)
    const step = [1, 2, 5, 10, 20, 50].find((step) => ((width - marginLeft) * step) / ranks > 36) ?? 100
    const ticks = Array.from({ length: ranks }, (_, at) => at + 1).filter((rank) => rank === 1 || rank % step === 0)
    return {
      ...{ height: key.height + 306, marginTop: key.height, marginBottom: 46, marginLeft, marginRight: 20 },
      x: { ...axis, domain: [1, ranks], ticks, tickFormat: 'd', inset: 6, label: 'Rank' },
      y: { ...axis, domain: [least, 1], nice: 5, ticks: 5, tickFormat: roundRate, label: 'Identification rate' },
      marks: [
        curves.map(({ points }, at) => {
          const { stroke, strokeDasharray } = series[at]!
          return [
            Plot.line(points, { x: 'rank', y: 'rate', stroke, strokeDasharray, strokeWidth: 2, strokeLinecap: 'butt' }),
            Plot.dot(points, { x: 'rank', y: 'rate', fill: stroke, r: ranks > 30 ? 0 : 2.5 }),
          ]
        }),
        key.marks,
      ],
    }
  }
}
