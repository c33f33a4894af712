// Rating some images of a synthetic audit again, for tests and benchmarks. Three raters label every image, and three
// more label those that a strategy picks. The audit is of accuracy, by the likeliest label.
import { pooledDawidSkene } from '../../consensus/dawid-skene.ts'
import { type Ratings, selectRatings } from '../../consensus/ratings.ts'
import { seededRandom } from '../../stats/resampling.ts'
import { classOutcomes } from '../outcomes.ts'
import { auditSample, bySubject } from '../sample.ts'
import {
  type AuditPlan,
  DEFAULT_AUDIT_PLAN,
  ratingsOfSources,
  syntheticAudit,
  type SyntheticAudit,
} from '../synthetic-audits.ts'
import { blindInfluence } from './blind-influence.ts'
import { influence } from './influence.ts'
import type { Relabelling } from './relabelling.ts'

const [FIRST_RATERS, RATERS] = [3, 6]

export interface Labelled {
  ratings: Ratings
  relabelling: Relabelling
  probabilities: Float32Array
}

/** Each gives every image a priority. */
export const STRATEGIES = {
  random: ({ relabelling }) => new Float64Array(relabelling.label.length),
  uncertain: ({ relabelling: { label, categories }, probabilities }) =>
    Float64Array.from(label, (own, image) => 1 - probabilities[image * categories + own]!),
  blind: ({ relabelling, probabilities }) => blindInfluence(relabelling, probabilities, 'ACCURACY'),
  influence: ({ relabelling, probabilities }) => influence(relabelling, probabilities, 'ACCURACY'),
} satisfies Record<string, (labelled: Labelled) => Float64Array>
export type Strategy = keyof typeof STRATEGIES

/** Bayes' rule with the planted shares and confusion. */
function plantedPosterior({ starts, category, categories }: Ratings, plan: AuditPlan): Float32Array {
  const { shares, confusion } = { ...DEFAULT_AUDIT_PLAN, ...plan }
  const probabilities = new Float32Array((starts.length - 1) * categories)
  for (let image = 0; image < starts.length - 1; image++) {
    const given = category.subarray(starts[image], starts[image + 1])
    const row = shares.map((share, group) => given.reduce((chance, label) => chance * confusion[group]![label]!, share))
    const total = row.reduce((sum, chance) => sum + chance)
    row.forEach((chance, group) => (probabilities[image * categories + group] = chance / total))
  }
  return probabilities
}

export interface Rerating {
  audit: SyntheticAudit
  before: Labelled
  /** After this share of the images has been rated again. */
  after(strategy: Strategy, share: number): Labelled
}

export function syntheticRerating(plan: AuditPlan, model: 'planted' | 'fitted'): Rerating {
  const audit = syntheticAudit({ ...plan, sources: RATERS })
  const { groupCount: categories, correct } = audit
  const everyRating = ratingsOfSources(audit)
  const images = Int32Array.from(correct.keys())
  const basis = { outcomes: classOutcomes(correct), subjects: bySubject(images.map(() => -1)) }
  const groupAt = images.slice(0, categories)
  const random = seededRandom(~plan.seed)
  const lots = Float64Array.from(images, random)

  function labelled(again: Set<number>): Labelled {
    const ratings = selectRatings(
      everyRating,
      (entry) => entry % RATERS < FIRST_RATERS || again.has(Math.floor(entry / RATERS)),
    )
    const probabilities = model === 'fitted' ? pooledDawidSkene(ratings).probabilities : plantedPosterior(ratings, plan)
    const groupOf = images.map((image) =>
      groupAt.reduce((best, at) =>
        probabilities[image * categories + at]! > probabilities[image * categories + best]! ? at : best,
      ),
    )
    const sample = auditSample(basis, groupOf, categories, 1)
    const labels = { label: Int16Array.from(groupOf), categories, ordered: true, bySubject: false }
    return { ratings, probabilities, relabelling: { sample, ...labels, stratum: images.map(() => 0), groupAt } }
  }

  const before = labelled(new Set())
  return {
    audit,
    before,
    after(strategy, share) {
      const priority = STRATEGIES[strategy](before)
      const ranked = images.toSorted((a, b) => priority[b]! - priority[a]! || lots[a]! - lots[b]!)
      return labelled(new Set(ranked.subarray(0, Math.round(share * images.length))))
    },
  }
}
