// The equal error rate. A score at or above the threshold is a match. The EER is the mean of the false match and false
// non-match rates at the threshold, among the observed scores, where they are closest; tied scores move together.
import { tiedRuns } from '../stats/measure.ts'

export interface EqualError {
  rate: number
  /** Of two that are equally good, the lower. */
  threshold: number
  falseMatchRate: number
  falseNonMatchRate: number
}

/** Sorts once. Each call counts row i `weights[i]` times, and gives null if either kind of score is absent. */
export function equalErrorMeasure(
  score: Float64Array,
  isMated: (row: number) => boolean,
  rows: Int32Array,
): (weights: Int32Array) => EqualError | null {
  const { order, runEnds } = tiedRuns(score, rows)
  const matedAt = Uint8Array.from(order, (row) => Number(isMated(row)))
  return (weights) => {
    let [all, mated] = [0, 0]
    for (let at = 0; at < order.length; at++) {
      all += weights[order[at]!]!
      mated += weights[order[at]!]! * matedAt[at]!
    }
    const nonMated = all - mated
    if (mated === 0 || nonMated === 0) return null

    let [falseMatches, falseNonMatches] = [nonMated, 0]
    let [closest, threshold, bestMatches, bestNonMatches] = [Infinity, NaN, 0, 0]
    for (let run = 0, start = 0; run < runEnds.length; start = runEnds[run++]!) {
      let inRun = 0
      let matedInRun = 0
      for (let at = start; at < runEnds[run]!; at++) {
        inRun += weights[order[at]!]!
        matedInRun += weights[order[at]!]! * matedAt[at]!
      }
      if (inRun === 0) continue
      // Whole numbers, so that rounding cannot choose between two thresholds.
      const excess = falseMatches * mated - falseNonMatches * nonMated
      if (Math.abs(excess) < closest) {
        closest = Math.abs(excess)
        threshold = score[order[start]!]!
        bestMatches = falseMatches
        bestNonMatches = falseNonMatches
      }
      if (excess <= 0) break
      falseMatches -= inRun - matedInRun
      falseNonMatches += matedInRun
    }
    const [falseMatchRate, falseNonMatchRate] = [bestMatches / nonMated, bestNonMatches / mated]
    return { rate: (falseMatchRate + falseNonMatchRate) / 2, threshold, falseMatchRate, falseNonMatchRate }
  }
}

export function equalErrorRate(mated: ArrayLike<number>, nonMated: ArrayLike<number>): EqualError | null {
  const score = new Float64Array(mated.length + nonMated.length)
  score.set(mated)
  score.set(nonMated, mated.length)
  const measure = equalErrorMeasure(score, (row) => row < mated.length, Int32Array.from(score.keys()))
  return measure(new Int32Array(score.length).fill(1))
}
