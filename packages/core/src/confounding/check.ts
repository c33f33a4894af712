// Section 4.4 of "Reliability and Validity of Image-Based and Self-Reported Skin Phenotype Metrics" (Howard, Sirotin,
// Tipton and Vemury). Scores are simulated from true lightness and covariates, never from the group. A model that
// sees only measured lightness may still choose the group, which stands in for what the measurement missed.
import { randomNormal } from 'd3-random'
import { crossProducts, type Factor, isFactor, type Term } from '../stats/cross-products.ts'
import { chiSquaredTail } from '../stats/distributions.ts'
import { type Resampling, seededPicker, seededRandom } from '../stats/resampling.ts'
import { bootstrapSelection, selectionSteps, type TermSelection } from '../stats/selection-bootstrap.ts'
import { meanOf, perSubject, standardised, type SubjectReadings, zScores } from './subject-readings.ts'

/** One entry a subject, with nothing missing and no empty level. Every number must vary. */
export interface Cohort {
  lightness: Float64Array
  group: Factor
  covariates: Term[]
}

export interface ScoreModel {
  /** Of one standard deviation of lightness or of a numeric covariate, and of a factor's last level over its first. */
  effect: number
  /** The noise's standard deviation. */
  noise: number
}

export const PAPER_SCORE_MODEL: ScoreModel = { effect: 0.01, noise: 0.03 }

export interface VersionFits {
  /** Pearson's r between true lightness and a reading drawn from each subject. */
  correlation: number
  lightness: TermSelection
  covariates: TermSelection[]
  group: TermSelection
}

/** A factor's levels take equal steps from 0 to `effect`. */
export const levelEffect = (level: number, levels: number, effect: number): number => (effect * level) / (levels - 1)

/** How often AIC keeps a factor that has no effect and stands in for nothing, in a large cohort. */
export const chanceOfSelection = (levels: number): number => chiSquaredTail(2 * (levels - 1), levels - 1)

/**
 * Each replicate resamples the subjects. Every draw of a subject gets new noise, and one of their readings at random:
 * noise that came with the subject would be repeated with them, and make every term look more certain. With one seed,
 * all versions of lightness meet the same subjects and the same noise.
 */
export function fitMeasuredLightness(
  cohort: Cohort,
  measured: SubjectReadings,
  { effect, noise }: ScoreModel,
  resampling: Resampling,
): VersionFits {
  const truth = zScores(cohort.lightness)
  const readings = standardised(measured)
  const covariates = cohort.covariates.map((term) => (isFactor(term) ? term : { values: zScores(term.values) }))
  // The intercept changes no fit, and is left out.
  const expected = truth.map((lightness, subject) =>
    covariates.reduce(
      (sum, term) =>
        sum +
        (isFactor(term) ? levelEffect(term.codes[subject]!, term.levels, effect) : effect * term.values[subject]!),
      effect * lightness,
    ),
  )

  const others = [...covariates, cohort.group]
  const [scores, seen] = [truth.slice(), truth.slice()]
  const drawn = others.map((term) =>
    isFactor(term) ? { ...term, codes: term.codes.slice() } : { values: term.values.slice() },
  )
  const columnOf = (term: Term): Float64Array | Factor['codes'] => (isFactor(term) ? term.codes : term.values)
  const everyRow = Int32Array.from(truth.keys())
  const error = randomNormal.source(seededRandom(resampling.seed))(0, noise)
  const pickReading = seededPicker(~resampling.seed)
  const { starts, values } = readings

  const [lightness, ...rest] = bootstrapSelection(expected, [{ values: truth }, ...others], resampling, (subjects) => {
    for (let row = 0; row < subjects.length; row++) {
      const subject = subjects[row]!
      scores[row] = expected[subject]! + error()
      seen[row] = values[starts[subject]! + pickReading(starts[subject + 1]! - starts[subject]!)]!
    }
    others.forEach((term, at) => {
      const [from, to] = [columnOf(term), columnOf(drawn[at]!)]
      for (let row = 0; row < subjects.length; row++) to[row] = from[subjects[row]!]!
    })
    return crossProducts(scores, [{ values: seen }, ...drawn], everyRow)
  })
  const correlation = meanOf(perSubject(readings).map((mean, subject) => mean * truth[subject]!))
  return {
    correlation: Math.max(-1, Math.min(correlation, 1)),
    lightness: lightness!,
    covariates: rest.slice(0, -1),
    group: rest.at(-1)!,
  }
}

export const fitEachVersion = (
  cohort: Cohort,
  versions: SubjectReadings[],
  model: ScoreModel,
  resampling: Resampling,
): VersionFits[] => versions.map((measured) => fitMeasuredLightness(cohort, measured, model, resampling))

/** To draw one subject's noise and reading. */
const STEPS_TO_SIMULATE = 40

export function measuredLightnessSteps({ lightness, covariates, group }: Cohort, resampling: Resampling): number {
  const fitting = selectionSteps(lightness.length, [{ values: lightness }, ...covariates, group], resampling)
  return fitting + resampling.resamples * lightness.length * STEPS_TO_SIMULATE
}
