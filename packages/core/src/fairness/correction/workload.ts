import { STEPS_TO_SORT } from '../../stats/bootstrap.ts'
import type { Resampling } from '../../stats/resampling.ts'
import { MAX_PARAMETERS } from './identification.ts'
import type { NoisyAudit } from './noisy-audit.ts'
import { assignMatrices } from './witnesses.ts'

/** For each entry of a pattern, and each class. */
const STEPS_TO_READ = 10
const STEPS_TO_TALLY = 150
const STEPS_TO_RESAMPLE_IMAGE = 12
/** About what a fit takes from the votes, and a refit from the fit. */
const FIT_ITERATIONS = 100
const REFIT_ITERATIONS = 25
/** Where an iteration takes more than this, resamples are refitted to first order only. */
const MAX_STEPS_TO_ITERATE = 40_000

export const refitsInFull = (entries: number, classes: number): boolean =>
  STEPS_TO_READ * entries * classes <= MAX_STEPS_TO_ITERATE

const MAX_STEPS_TO_FIT = 3_000_000_000
const MAX_FIT_ITERATIONS = 3000

/** A fit that crawls is given up sooner on large data, so that its time stays near what `correctionSteps` says. */
export function iterationsAllowed(entries: number, classes: number): number {
  const affordable = Math.floor(MAX_STEPS_TO_FIT / (STEPS_TO_READ * entries * classes))
  return Math.max(2 * FIT_ITERATIONS, Math.min(affordable, MAX_FIT_ITERATIONS))
}

/** The most patterns that there can be, from the most ratings that one image has under each matrix. */
function boundPatterns(audit: NoisyAudit): { patterns: number; matrices: number } {
  const { starts, count, categories } = audit.ratings
  const { count: matrices, ofEntry } = assignMatrices(audit)
  const [most, here] = [new Float64Array(matrices), new Float64Array(matrices)]
  for (let image = 0; image < audit.outcome.length; image++) {
    for (let entry = starts[image]!; entry < starts[image + 1]!; entry++) {
      const matrix = ofEntry[entry]!
      if (matrix >= 0) most[matrix] = Math.max(most[matrix]!, (here[matrix]! += count[entry]!))
    }
    for (let entry = starts[image]!; entry < starts[image + 1]!; entry++) {
      if (ofEntry[entry]! >= 0) here[ofEntry[entry]!] = 0
    }
  }
  let patterns = audit.outcomeCount
  for (const ratings of most) for (let label = 1; label <= categories; label++) patterns *= (ratings + label) / label
  return { patterns: Math.min(patterns, audit.outcome.length), matrices }
}

/** Roughly the arithmetic steps of `correctRates`. */
export function correctionSteps(audit: NoisyAudit, resampling: Resampling | null): number {
  const { categories, rater } = audit.ratings
  const images = Math.max(audit.outcome.length, 1)
  const { patterns, matrices } = boundPatterns(audit)
  const length = 2 + Math.min(rater.length / images, matrices * categories)
  const parameters = Math.min((1 + matrices * categories + audit.outcomeCount) * categories, MAX_PARAMETERS)
  const iteration = STEPS_TO_READ * patterns * length * categories
  const information = patterns * (length * categories) ** 2 + parameters ** 3 / 6
  const refit = Math.max(REFIT_ITERATIONS * Math.min(iteration, MAX_STEPS_TO_ITERATE), iteration / 4 + parameters ** 2)
  const resample =
    STEPS_TO_RESAMPLE_IMAGE * (audit.subjectOf ? images : patterns) + STEPS_TO_SORT * audit.groups.length ** 2
  return (
    STEPS_TO_TALLY * (rater.length + images) +
    FIT_ITERATIONS * iteration +
    information +
    (resampling?.resamples ?? 0) * (refit + resample)
  )
}
