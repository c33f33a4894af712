import { addIntervals, STEPS_TO_SORT } from '../stats/bootstrap.ts'
import { type Estimate, noEstimate } from '../stats/estimate.ts'
import { extremeShareInterval } from '../stats/intervals.ts'
import { type Resampling, seededPicker } from '../stats/resampling.ts'
import { factorOf } from './label-tests.ts'
import { oneRowEach, rowsOf, type ValiditySample } from './sample.ts'
import { definitionOf, type ValidityFigure } from './statistics.ts'

/** Resamples of one or two subjects are so alike that their interval would claim certainty. */
const LEAST_SUBJECTS = 3
const STEPS_TO_PREPARE_ROW = 100
const STEPS_TO_DRAW_ROW = 6

/** Each call draws the subjects with replacement, and says how often each row then counts. The array is reused. */
function subjectResampler({ subjects: { subjectOf, starts } }: ValiditySample, seed: number): () => Int32Array {
  const pick = seededPicker(seed)
  const [drawn, weights] = [new Int32Array(starts.length - 1), new Int32Array(subjectOf.length)]
  return () => {
    drawn.fill(0)
    for (let left = drawn.length; left > 0; left--) drawn[pick(drawn.length)]!++
    for (let row = 0; row < weights.length; row++) weights[row] = drawn[subjectOf[row]!]!
    return weights
  }
}

/** With `resampling`, each has its interval, all from the same resamples of subjects. */
export function estimateValidity(
  sample: ValiditySample,
  figures: ValidityFigure[],
  resampling: Resampling | null,
): Estimate[] {
  const once = new Int32Array(sample.lightness.length).fill(1)
  const subjectsOf = (rows: Int32Array): number => oneRowEach(sample, rows).length
  const open: Parameters<typeof addIntervals<Int32Array>>[0] = []
  const estimates = figures.map((figure): Estimate => {
    const { needs, prepare } = definitionOf(figure)
    const { rows, measure, trials } = prepare(sample, rowsOf(sample, figure), figure)
    const value = measure(once)
    if (!Number.isFinite(value)) return noEstimate(needs)
    const estimate = { value, low: null, high: null, reason: null }
    const subjects = Math.min(...(trials ?? [rows]).map(subjectsOf))
    if (subjects < LEAST_SUBJECTS) return { ...estimate, reason: 'Too few subjects for an interval.' }
    if (!resampling) return estimate
    if (trials && (value === 0 || value === 1))
      return { ...estimate, ...extremeShareInterval(value, subjects, resampling.level) }
    open.push({ estimate, evaluate: measure })
    return estimate
  })
  if (resampling && open.length > 0) addIntervals(open, subjectResampler(sample, resampling.seed), resampling)
  return estimates
}

/** Roughly the arithmetic of `estimateValidity`. */
export function validitySteps(
  sample: ValiditySample,
  figures: ValidityFigure[],
  resampling: Resampling | null,
): number {
  const n = sample.lightness.length
  const columns = factorOf(sample.categoryOf).levels + factorOf(sample.groupOf).levels
  const toPrepare = figures.length * n * STEPS_TO_PREPARE_ROW
  if (!resampling) return toPrepare
  const toMeasure = figures.map((figure) => {
    const { steps, scansAll } = definitionOf(figure)
    const toSolve = /rSquared/i.test(figure.statistic) ? columns ** 3 / 3 : 0
    return steps * (scansAll ? n : rowsOf(sample, figure).length) + toSolve + STEPS_TO_SORT
  })
  return toPrepare + resampling.resamples * toMeasure.reduce((sum, steps) => sum + steps, n * STEPS_TO_DRAW_ROW)
}
