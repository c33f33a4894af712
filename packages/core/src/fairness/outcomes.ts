/** How a classifier did on each image of an audit. */
export interface Outcomes {
  /** Null for a model that gives only a class. */
  score: Float64Array | null
  /** 1 for a positive case. All 0 without scores. */
  truth: Uint8Array
  correct: Uint8Array
  /** The number of equal bins of confidence for ECE. */
  bins: number
}

export const DEFAULT_BINS = 10

/** A score equal to the threshold is positive. */
export function scoredOutcomes(
  score: Float64Array,
  truth: Uint8Array,
  threshold: number,
  bins = DEFAULT_BINS,
): Outcomes {
  return { score, truth, correct: truth.map((actual, at) => Number(Number(score[at]! >= threshold) === actual)), bins }
}

export function classOutcomes(correct: Uint8Array): Outcomes {
  return { score: null, truth: new Uint8Array(correct.length), correct, bins: DEFAULT_BINS }
}

export const areProbabilities = (score: Float64Array): boolean => score.every((value) => value >= 0 && value <= 1)
