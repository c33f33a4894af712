/**
 * A figure of some rows, each counted `weights[row]` times, or NaN where it is undefined. Whatever can be prepared,
 * such as sorting, is done once, so that each bootstrap resample takes one pass.
 */
export type WeightedMeasure = (weights: Int32Array) => number

/** The rows by rising value, with `runEnds` marking where each run of equal values ends. */
export function tiedRuns(values: ArrayLike<number>, rows: Int32Array): { order: Int32Array; runEnds: Int32Array } {
  const order = rows.toSorted((a, b) => values[a]! - values[b]!)
  const isEnd = (end: number): boolean => end === order.length || values[order[end - 1]!] !== values[order[end]!]
  return { order, runEnds: order.map((_, at) => at + 1).filter(isEnd) }
}
