import { randomNormal } from 'd3-random'
import { seededRandom } from '../stats/resampling.ts'
import type { Cohort } from './check.ts'
import { meanOf, oneEach, standardised } from './subject-readings.ts'

export interface CohortPlan {
  /** Of two groups, the darker first. */
  groupSizes: [number, number]
  /** The share of the variance of true lightness that the group explains. */
  rSquared: number
  /** Of each measured version with true lightness. */
  correlations: number[]
}

/** The paper's cohort, and its r for the CE, CEDT and corrected images. */
export const PAPER_COHORT: CohortPlan = { groupSizes: [181, 164], rSquared: 0.72, correlations: [0.45, 0.78, 0.92] }

export interface SyntheticCohort {
  /** Its covariates are a factor of two levels and a number, such as gender and age, unrelated to all else. */
  cohort: Cohort
  measured: Float64Array[]
}

/** Standardised, and uncorrelated with each of `axes`, which must be so themselves. */
function apartFrom(values: Float64Array, ...axes: Float64Array[]): Float64Array {
  for (const axis of axes) {
    const slope = meanOf(values.map((value, at) => value * axis[at]!))
    values = values.map((value, at) => value - slope * axis[at]!)
  }
  return standardised(oneEach(values)).values
}

const mixed = (signal: Float64Array, noise: Float64Array, r: number): Float64Array =>
  signal.map((value, at) => r * value + Math.sqrt(1 - r * r) * noise[at]!)

/**
 * Lightness is normal within each group, and so is the error of measurement, which is alike in both. R² and each r
 * hold exactly in the cohort, so that a plan's result does not hang on the luck of one draw.
 */
export function syntheticCohort({ groupSizes, rSquared, correlations }: CohortPlan, seed: number): SyntheticCohort {
  const length = groupSizes[0] + groupSizes[1]
  // The simulation's noise comes from `seed` itself, and must not repeat these numbers.
  const normal = randomNormal.source(seededRandom(~seed))()
  const draw = (): Float64Array => Float64Array.from({ length }, () => normal())

  const codes = Int32Array.from({ length }, (_, subject) => Number(subject >= groupSizes[0]))
  const between = apartFrom(Float64Array.from(codes))
  const within = apartFrom(draw(), between)
  const error = apartFrom(draw(), between, within)
  const lightness = mixed(between, within, Math.sqrt(rSquared))
  const covariates = [{ codes: codes.map((_, subject) => subject % 2), levels: 2 }, { values: draw() }]
  return {
    cohort: { lightness, group: { codes, levels: 2 }, covariates },
    measured: correlations.map((r) => mixed(lightness, error, r)),
  }
}
