import type { LabColumns } from '../colour/corrections.ts'
import type { Lab } from '../colour/lab.ts'
import { quantile } from '../stats/intervals.ts'

/** Every histogram has the same edges, so that any two can be laid over each other. */
export const LIGHTNESS_BIN_WIDTH = 2
export const MAX_SWATCHES = 12

export interface LightnessSummary {
  minimum: number
  lowerQuartile: number
  median: number
  upperQuartile: number
  maximum: number
  /** The bins that are not empty. Each holds its lower edge. */
  histogram: { from: number; to: number; count: number }[]
  /** The mean of each of L*, a* and b*. */
  colour: Lab
  /** Colours that occur, at even steps of rank from the darkest to the lightest. */
  swatches: Lab[]
}

/** At most `most` of the rows, at even steps from the first to the last. */
export function evenlySpaced(rows: Int32Array, most: number): number[] {
  if (rows.length <= most) return [...rows]
  return Array.from({ length: most }, (_, at) => rows[Math.round((at * (rows.length - 1)) / (most - 1))]!)
}

/** There must be a row. */
export function summariseLightness({ l, a, b }: LabColumns, rows: Int32Array): LightnessSummary {
  const order = rows.toSorted((x, y) => l[x]! - l[y]! || a[x]! - a[y]! || b[x]! - b[y]!)
  const sorted = Float64Array.from(order, (row) => l[row]!)
  const histogram: LightnessSummary['histogram'] = []
  for (const value of sorted) {
    const from = Math.floor(value / LIGHTNESS_BIN_WIDTH) * LIGHTNESS_BIN_WIDTH
    if (histogram.at(-1)?.from !== from) histogram.push({ from, to: from + LIGHTNESS_BIN_WIDTH, count: 0 })
    histogram.at(-1)!.count++
  }
  const mean = (values: Float64Array): number => order.reduce((sum, row) => sum + values[row]!, 0) / order.length
  return {
    minimum: sorted[0]!,
    lowerQuartile: quantile(sorted, 0.25),
    median: quantile(sorted, 0.5),
    upperQuartile: quantile(sorted, 0.75),
    maximum: sorted.at(-1)!,
    histogram,
    colour: { l: mean(l), a: mean(a), b: mean(b) },
    swatches: evenlySpaced(order, MAX_SWATCHES).map((row) => ({ l: l[row]!, a: a[row]!, b: b[row]! })),
  }
}
