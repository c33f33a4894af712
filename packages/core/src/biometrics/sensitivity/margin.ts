import { DEFAULT_MARGIN } from '../../fairness/verdict.ts'

/** A matcher's rates span orders of magnitude, so the gap that counts as none is a share of the overall rate. */
export const defaultErrorMargin = (overallRate: number): number => Math.min(overallRate / 2, DEFAULT_MARGIN)
