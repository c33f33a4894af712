// A group's value, kept exact as images join and leave it one at a time.
import { scoreOrder } from '../auc.ts'
import { additive, type Metric } from '../metrics.ts'
import type { Outcomes } from '../outcomes.ts'

export interface RunningValue {
  /** With 1 the image joins, and with -1 it leaves. */
  count(image: number, sign: number): void
  /** NaN while the group has none. */
  value(): number
}

function runningSums(outcomes: Outcomes, metric: Exclude<Metric, 'AUC'>): () => RunningValue {
  const { cells, cellOf, amounts, value } = additive(outcomes, metric)
  return () => {
    const [sizes, totals] = [new Float64Array(cells), new Float64Array(cells)]
    return {
      count(image, sign) {
        const cell = cellOf[image]!
        sizes[cell]! += sign
        // Rounding could leave a little in an empty cell, whose mean would then be infinite.
        totals[cell] = sizes[cell] === 0 ? 0 : totals[cell]! + sign * amounts[image]!
      },
      value: () => value(sizes, totals, 0),
    }
  }
}

/** Each image's place among the distinct scores, from 1. */
export function scoreRanks(score: Float64Array): { rankOf: Int32Array; ranks: number } {
  const { order, runEnds } = scoreOrder(score)
  const rankOf = new Int32Array(score.length)
  for (let at = 0, run = 0; at < order.length; at++) {
    if (at === runEnds[run]) run++
    rankOf[order[at]!] = run + 1
  }
  return { rankOf, ranks: runEnds.length }
}

/** An image brings its placement: the pairs with the other class that it puts in order. Fenwick trees count them. */
function runningAuc({ score, truth }: Outcomes): () => RunningValue {
  const { rankOf, ranks } = scoreRanks(score!)
  return () => {
    // Both hold `rank * 2 + class`.
    const [tree, tied] = [new Int32Array(2 * ranks + 2), new Int32Array(2 * ranks + 2)]
    const sizes = new Float64Array(2)
    let wins = 0
    return {
      count(image, sign) {
        const rank = rankOf[image]!
        const own = truth[image]!
        const other = 1 - own
        let below = tied[2 * rank + other]! / 2
        for (let node = rank - 1; node > 0; node &= node - 1) below += tree[2 * node + other]!
        for (let node = rank; node <= ranks; node += node & -node) tree[2 * node + own]! += sign
        tied[2 * rank + own]! += sign
        sizes[own]! += sign
        wins += sign * (own ? below : sizes[1]! - below)
      },
      value: () => wins / (sizes[0]! * sizes[1]!),
    }
  }
}

/** Each call starts an empty group. The metric must be measurable. */
export const runningValues = (outcomes: Outcomes, metric: Metric): (() => RunningValue) =>
  metric === 'AUC' ? runningAuc(outcomes) : runningSums(outcomes, metric)
