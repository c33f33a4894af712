// A synthetic matcher, run on every pair of samples. Scores are normal. Part of their variance belongs to the subjects,
// as in "Sheep, Goats, Lambs and Wolves" (Doddington and others), so the comparisons are not independent.
import { randomNormal } from 'd3-random'
import { seededRandom } from '../stats/resampling.ts'
import { type Comparison, type ScoreSample, sortedScores } from './comparisons.ts'

export interface SyntheticGroup {
  subjects: number
  /** Added to its mated scores. */
  matedShift?: number
  /** Added to the non-mated scores of two of its subjects. */
  nonMatedShift?: number
}

export interface ScorePlan {
  seed: number
  groups: SyntheticGroup[]
  /** Samples of each subject. Subject s has those from `s * captures` on. */
  captures: number
  /** The mated scores' mean. Non-mated scores have mean 0, and both have standard deviation 1. */
  separation?: number
  /** The share of a score's variance that its subjects explain. */
  subjectShare?: number
}

export const DEFAULT_SEPARATION = 3

const groupOfSubjects = ({ groups }: ScorePlan): number[] =>
  groups.flatMap(({ subjects }, group) => new Array<number>(subjects).fill(group))

/** Each pair once, unsorted, with the later sample as the probe. */
export function* syntheticComparisons(plan: ScorePlan): Generator<Comparison> {
  const { seed, groups, captures, separation = DEFAULT_SEPARATION, subjectShare = 0.3 } = plan
  const normal = randomNormal.source(seededRandom(seed))()
  const groupOf = groupOfSubjects(plan)
  const own = groupOf.map((group) => separation + (groups[group]!.matedShift ?? 0) + Math.sqrt(subjectShare) * normal())
  const likeness = groupOf.map(() => Math.sqrt(subjectShare / 2) * normal())
  const noise = Math.sqrt(1 - subjectShare)
  for (let probe = 1; probe < groupOf.length * captures; probe++) {
    const a = Math.floor(probe / captures)
    for (let reference = 0; reference < probe; reference++) {
      const b = Math.floor(reference / captures)
      const shift = groupOf[a] === groupOf[b] ? (groups[groupOf[a]!]!.nonMatedShift ?? 0) : 0
      const mean = a === b ? own[a]! : likeness[a]! + likeness[b]! + shift
      yield { probe, reference, similarity: mean + noise * normal(), mated: a === b }
    }
  }
}

export function syntheticScores(plan: ScorePlan): ScoreSample {
  const groupOf = groupOfSubjects(plan)
  const subjectOf = Int32Array.from({ length: groupOf.length * plan.captures }, (_, at) => at / plan.captures)
  return {
    scores: sortedScores(syntheticComparisons(plan)),
    subjectOf,
    groupOf: subjectOf.map((subject) => groupOf[subject]!),
    groups: plan.groups.length,
  }
}
