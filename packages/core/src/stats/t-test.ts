import { tTail } from './distributions.ts'
import { type Moments, momentsOf } from './moments.ts'

export interface TTest {
  t: number
  df: number
  /** Two-tailed. */
  p: number
}

export const plainMoments = (values: number[]): Moments =>
  momentsOf(Float64Array.from(values), Int32Array.from(values.keys()), new Int32Array(values.length).fill(1))

/** A spread below this is rounding, and would make any difference significant. */
const NO_SPREAD = 1e-12

function tTest(difference: number, variance: number, df: number): TTest | null {
  if (!(Math.sqrt(variance) > NO_SPREAD)) return null
  const t = difference / Math.sqrt(variance)
  return { t, df, p: 2 * tTail(Math.abs(t), df) }
}

/** Student's test of two samples of one size. Null if neither varies. */
export function independentTTest(a: number[], b: number[]): TTest | null {
  const [x, y] = [plainMoments(a), plainMoments(b)]
  return tTest(x.mean - y.mean, (x.standardDeviation ** 2 + y.standardDeviation ** 2) / a.length, 2 * a.length - 2)
}

/**
 * Null if the differences do not vary. For repeated splits of one dataset, `testToTrain` is the ratio of their sizes,
 * which gives the corrected test of Nadeau and Bengio, "Inference for the Generalization Error".
 */
export function pairedTTest(a: number[], b: number[], testToTrain = 0): TTest | null {
  const { mean, standardDeviation } = plainMoments(a.map((value, at) => value - b[at]!))
  return tTest(mean, (1 / a.length + testToTrain) * standardDeviation ** 2, a.length - 1)
}
