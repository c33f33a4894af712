// Expected calibration error, as in "On Calibration of Modern Neural Networks" (Guo, Pleiss, Sun and Weinberger).
import type { Outcomes } from './outcomes.ts'

/** In floating point, 1 - 0.7 is just above 0.3, and would cross the edge of its bin. */
const EDGE = 1e-9

/** The probability that the model gives to the class that it predicts. */
export function confidences({ score, truth, correct }: Outcomes): Float64Array {
  return score!.map((positive, at) => (truth[at] === correct[at] ? positive : 1 - positive))
}

/** A bin holds its upper edge, and the first also holds 0. */
export const binOf = (confidence: number, bins: number): number => Math.max(Math.ceil(confidence * bins - EDGE) - 1, 0)

export interface CalibrationBin {
  from: number
  to: number
  n: number
  /** The mean in the bin. */
  confidence: number
  accuracy: number
}

/** The points of each group's reliability diagram. Empty bins are left out. */
export function calibrationBins(outcomes: Outcomes, groupOf: Int32Array, groupCount: number): CalibrationBin[][] {
  const { bins, correct } = outcomes
  const totals = Array.from({ length: groupCount }, () =>
    Array.from({ length: bins }, (_, bin) => ({ from: bin / bins, to: (bin + 1) / bins, n: 0, sum: 0, hits: 0 })),
  )
  confidences(outcomes).forEach((confidence, at) => {
    const bin = totals[groupOf[at]!]?.[binOf(confidence, bins)]
    if (!bin) return
    bin.n++
    bin.sum += confidence
    bin.hits += correct[at]!
  })
  return totals.map((group) =>
    group
      .filter(({ n }) => n > 0)
      .map(({ from, to, n, sum, hits }) => ({ from, to, n, confidence: sum / n, accuracy: hits / n })),
  )
}
