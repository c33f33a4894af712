import {
  type CellRate,
  type CorrectedRates,
  correctionSteps,
  METRICS,
  type NoisyAudit,
  type NoisyGroup,
} from '@tonemark/core'
import type { LabelStudy } from './study.ts'
import { independentOf, testimony, type Witness, witnessesOf } from './witnesses.ts'

export const ASSUMPTION =
  "Given an image's true group, its raters and sources err independently of one another and of the model's outcome. Bad lighting can break both."

/** The groups that the fit gives values for, in its order. */
export const correctedGroups = ({ disparity }: LabelStudy): number[] =>
  [...disparity.values.keys()].filter((group) => !Number.isNaN(disparity.values[group]))

export const correctionWitnesses = (study: LabelStudy): Witness[] =>
  independentOf(witnessesOf(study).filter(({ scale }) => study.bucketsOn(scale)))

/** An image's outcome is its stratum, its true class where the metric tells classes apart, and whether it was right. */
async function noisyAudit(study: LabelStudy): Promise<NoisyAudit> {
  const { sample, stratum, groupAt, categories } = await study.relabelling()
  const { truth, correct } = sample.outcomes
  const { needs } = METRICS[study.disparity.metric]
  const classes = needs.length > 0 ? 2 : 1
  const cell = (within: number, actual: number, right: number): number =>
    (within * classes + (actual % classes)) * 2 + right
  const groupOf = (group: number): NoisyGroup => {
    const at = groupAt.indexOf(group)
    const within = Math.floor(at / categories)
    const rateOf = (actual: number): CellRate => ({
      hits: [cell(within, actual, 1)],
      trials: [cell(within, actual, 0), cell(within, actual, 1)],
    })
    return { bucket: study.alignment.a[at % categories]!, rates: needs.length > 0 ? needs.map(rateOf) : [rateOf(0)] }
  }
  const buckets = study.alignment.buckets.length
  return {
    ...(await testimony(study, correctionWitnesses(study), buckets, (scale) => study.bucketsOn(scale)!)),
    outcome: stratum.map((within, at) => cell(within, truth[at]!, correct[at]!)),
    outcomeCount: cell(groupAt.length / categories, 0, 0),
    subjectOf: sample.subjects.subjectOf,
    groups: correctedGroups(study).map(groupOf),
  }
}

/** Why the correction is not even tried. */
export function whyNotCorrected({ disparity }: LabelStudy): string | null {
  if (METRICS[disparity.metric].kind !== 'rate') {
    return 'Only accuracy, balanced accuracy, sensitivity and specificity can be corrected.'
  }
  return disparity.extremes ? null : disparity.whyNone()
}

/** Null where `whyNotCorrected` has a reason. */
export async function correctedRates(study: LabelStudy, withIntervals: boolean): Promise<CorrectedRates | null> {
  if (whyNotCorrected(study)) return null
  const { workload, resampling: asked } = study.audit.question
  const resampling = withIntervals ? asked : null
  return study.cached(`correction ${study.disparity.metric} ${JSON.stringify(resampling)}`, async () => {
    const audit = await study.once('noisy audit', () => noisyAudit(study))
    return workload.run({ name: 'correctRates', args: [audit, resampling] }, correctionSteps(audit, resampling))
  })
}

/** What to say where the fit test rejects the model, at the audit's level. */
export function doubtAbout({ audit }: LabelStudy, rates: CorrectedRates | null): string | null {
  if (!rates?.fit || rates.fit.p >= 1 - audit.question.resampling.level) return null
  const misfit = "The labels and outcomes fit the correction's model worse than chance explains."
  const together = 'raters err together, as on badly lit or borderline photos, and the corrected gap may be biased.'
  return rates.fit.evenlyRated
    ? `${misfit} Probably ${together}`
    : `${misfit} That is harmless if it is because doubtful images got more ratings. Otherwise ${together}`
}
