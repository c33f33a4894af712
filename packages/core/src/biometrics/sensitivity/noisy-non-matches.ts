// FNMR as a rate that the correction for label noise can take. Both samples of a mated comparison are of one subject, so
// it has one true group, of which the probe's labels are witnesses. A non-mated comparison has two, and does not fit.
import { selectImages } from '../../consensus/ratings.ts'
import type { NoisyAudit } from '../../fairness/correction/noisy-audit.ts'
import { type Comparisons, countBelow } from '../comparisons.ts'

export interface LabelledUnits extends Pick<NoisyAudit, 'ratings' | 'pool'> {
  /** Each sample's unit, or -1. `ratings`, `stratum` and `subjectOf` have a row for each unit. */
  unitOf: Int32Array
  stratum: Int32Array
  subjectOf: Int32Array
}

/**
 * A comparison counts even where the labels of its two samples differ. To leave those out would select on the very noise
 * that is being estimated.
 */
export function noisyNonMatches(
  { similarity, probe, reference }: Comparisons,
  threshold: number,
  { unitOf, stratum, subjectOf, ratings, pool }: LabelledUnits,
  groups: { stratum: number; bucket: number }[],
): NoisyAudit {
  const kept = Int32Array.from(probe.keys()).filter((at) => {
    const within = stratum[unitOf[probe[at]!]!]
    return within !== undefined && within === stratum[unitOf[reference[at]!]!]
  })
  const units = kept.map((at) => unitOf[probe[at]!]!)
  const rejected = countBelow(similarity, threshold)
  return {
    ratings: selectImages(ratings, units),
    pool,
    outcome: kept.map((at, row) => 2 * stratum[units[row]!]! + Number(at < rejected)),
    outcomeCount: 2 * (1 + stratum.reduce((last, within) => Math.max(last, within), 0)),
    subjectOf: units.map((unit) => subjectOf[unit]!),
    groups: groups.map(({ stratum: within, bucket }) => ({
      bucket,
      rates: [{ hits: [2 * within + 1], trials: [2 * within, 2 * within + 1] }],
    })),
  }
}
