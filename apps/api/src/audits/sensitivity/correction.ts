import { type CorrectedRates, correctionSteps, type NoisyAudit } from '@tonemark/core'
import type { GapStudy } from './gap-study.ts'
import { independentOf, testimony, type Witness, witnessesOf } from './witnesses.ts'

/** The groups that the fit gives values for, in its order. */
export const correctedGroups = ({ disparity }: GapStudy): number[] =>
  [...disparity.values.keys()].filter((group) => !Number.isNaN(disparity.values[group]))

export const correctionWitnesses = (study: GapStudy): Witness[] =>
  independentOf(witnessesOf(study).filter(({ scale }) => study.bucketsOn(scale)))

async function noisyAudit(study: GapStudy): Promise<NoisyAudit> {
  const buckets = study.alignment.buckets.length
  const said = await testimony(study, correctionWitnesses(study), buckets, (scale) => study.bucketsOn(scale)!)
  return study.noisy(said, correctedGroups(study))
}

/** Why the correction is not even tried. */
export const whyNotCorrected = (study: GapStudy): string | null =>
  study.whyNotCorrectable() ?? (study.disparity.extremes ? null : study.disparity.whyNone())

/** Null where `whyNotCorrected` has a reason. */
export async function correctedRates(study: GapStudy, withIntervals: boolean): Promise<CorrectedRates | null> {
  if (whyNotCorrected(study)) return null
  const { workload, resampling: asked } = study.question
  const resampling = withIntervals ? asked : null
  return study.cached(`correction ${study.words.figure} ${JSON.stringify(resampling)}`, async () => {
    const audit = await study.once('noisy audit', () => noisyAudit(study))
    return workload.run({ name: 'correctRates', args: [audit, resampling] }, correctionSteps(audit, resampling))
  })
}

/** What to say where the fit test rejects the model, at the study's level. */
export function doubtAbout({ question }: GapStudy, rates: CorrectedRates | null): string | null {
  if (!rates?.fit || rates.fit.p >= 1 - question.resampling.level) return null
  const misfit = "The labels and outcomes fit the correction's model worse than chance explains."
  const together = 'raters err together, as on badly lit or borderline photos, and the corrected gap may be biased.'
  return rates.fit.evenlyRated
    ? `${misfit} Probably ${together}`
    : `${misfit} That is harmless if it is because doubtful images got more ratings. Otherwise ${together}`
}
