import type { CohortPlan } from '@tonemark/core'
import type { Simulation } from '../../../confounding/check.args.ts'
import type { DatasetStudy } from '../../../confounding/dataset-study.ts'
import type { Study } from '../../../confounding/study.ts'
import { sentences } from '../../blocks.ts'
import { count, counted, levelText, listed, quoted } from '../../wording.ts'

export function datasetMethods({ colours, perSubject, members }: DatasetStudy, groupWords: string): string {
  const [reference, ...measured] = colours.map(({ name }) => quoted(name))
  return sentences(
    `The cohort was the ${counted(members.length, 'subject')} with a reading in every version and a value for every term, grouped by ${groupWords}.`,
    `True lightness was each subject's mean L* in ${reference}.`,
    `Measured lightness was ${perSubject === 'MEAN' ? "the subject's mean L*" : "the L* of one of the subject's readings, drawn anew each time,"} in ${listed(measured)}.`,
  )
}

export function planMethods({ groupSizes, rSquared, correlations }: CohortPlan): string {
  return sentences(
    `The cohort was synthetic: two groups of ${listed(groupSizes.map(count))} subjects, with lightness normal within each and R² = ${rSquared} between group and lightness.`,
    `Measured lightness was true lightness plus normal error unrelated to the group, at r = ${listed(correlations.map(String))}.`,
    'The covariates were unrelated to both.',
  )
}

export function simulationMethods({ covariates, group }: Study, { effect, noise, resampling }: Simulation): string {
  return sentences(
    'Following Howard, Sirotin, Tipton and Vemury ("Reliability and Validity of Image-Based and Self-Reported Skin Phenotype Metrics"),',
    `scores were simulated from ${listed(['true lightness', ...covariates.map(({ name }) => quoted(name))])}, and not from ${quoted(group.name)}.`,
    `Each number had an effect of ${effect} per standard deviation, and the noise was normal with a standard deviation of ${noise}.`,
    covariates.some(({ levels }) => levels) &&
      `The levels of a categorical covariate took equal steps from 0 to ${effect}.`,
    `In each of ${count(resampling.resamples)} bootstrap replicates (seed ${resampling.seed}), subjects were resampled with replacement and every draw got new noise.`,
    'For each version of lightness, a linear model with all terms and the group was fitted by ordinary least squares, and terms were selected whole by AIC, stepwise in both directions.',
    `Estimates are means over the replicates that kept the term, with their central ${levelText(resampling.level)}.`,
  )
}
