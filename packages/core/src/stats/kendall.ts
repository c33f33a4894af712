// Kendall's tau-b = (concordant - discordant) / sqrt(pairs not tied in x · pairs not tied in y). Rows are visited by
// rising y, while a Fenwick tree counts those already seen at each rank of x: n log n, in place of n².
import { tiedRuns, type WeightedMeasure } from './measure.ts'

/** NaN if either variable is constant. */
export function kendallTau(x: ArrayLike<number>, y: ArrayLike<number>, rows: Int32Array): WeightedMeasure {
  const { order, runEnds } = tiedRuns(y, rows)
  const levels = [...new Set(Array.from(rows, (row) => x[row]!))].sort((a, b) => a - b)
  const rankOf = new Map(levels.map((level, rank) => [level, rank]))
  const ranks = order.map((row) => rankOf.get(x[row]!)!)
  const tree = new Float64Array(levels.length + 1)
  const seenAt = new Float64Array(levels.length)

  return (weights) => {
    tree.fill(0)
    seenAt.fill(0)
    let [seen, balance, untiedInY] = [0, 0, 0]
    for (let run = 0, start = 0; run < runEnds.length; start = runEnds[run++]!) {
      const end = runEnds[run]!
      for (let at = start; at < end; at++) {
        const weight = weights[order[at]!]!
        let below = 0
        for (let node = ranks[at]!; node > 0; node -= node & -node) below += tree[node]!
        balance += weight * (2 * below + seenAt[ranks[at]!]! - seen)
        untiedInY += weight * seen
      }
      for (let at = start; at < end; at++) {
        const weight = weights[order[at]!]!
        for (let node = ranks[at]! + 1; node < tree.length; node += node & -node) tree[node]! += weight
        seenAt[ranks[at]!]! += weight
        seen += weight
      }
    }
    const untiedInX = seenAt.reduce((pairs, count) => pairs + (count * (seen - count)) / 2, 0)
    return balance / Math.sqrt(untiedInX * untiedInY)
  }
}
