// A synthetic matcher whose subjects three noisy sources label, and the verdict on it, for tests and benchmarks.
// It gathers the same evidence as the API does from a dataset, and a test there holds the two equal.
import { MIN_GROUP_SIZE } from '../../agreement/coverage.ts'
import { ordinalConsensus } from '../../consensus/ordinal/ordinal.ts'
import { correctRates } from '../../fairness/correction/correct-rates.ts'
import { type Difference, gapOf } from '../../fairness/gap.ts'
import { bySubject, subjectsIn } from '../../fairness/sample.ts'
import {
  DEFAULT_AUDIT_PLAN,
  ratingsOfSources,
  type SyntheticAudit,
  syntheticAudit,
} from '../../fairness/synthetic-audits.ts'
import { type SyntheticEvidence, verdictOnEvidence } from '../../fairness/synthetic-verdict.ts'
import type { VerdictKind } from '../../fairness/verdict.ts'
import type { Resampling } from '../../stats/resampling.ts'
import type { ComparisonKind, Comparisons, Scores } from '../comparisons.ts'
import { rateDifferences } from '../differentials.ts'
import { type ScorePlan, syntheticComparisons, type SyntheticGroup } from '../synthetic-scores.ts'
import { errorTable, groupRates } from './error-table.ts'
import { defaultErrorMargin } from './margin.ts'
import { noisyNonMatches } from './noisy-non-matches.ts'
import { drawnErrorGaps, errorGapP, type GroupedErrors } from './relabelled-errors.ts'
import { resampledRates } from './resampled-rates.ts'

export interface LabelledPlan {
  seed: number
  subjects: number
  captures: number
  threshold: number
  /** For each of the three true groups. */
  shifts?: Omit<SyntheticGroup, 'subjects'>[]
  /** Sources label each sample, not each subject. */
  labelsByImage?: boolean
}

export interface LabelledScores {
  plan: ScorePlan
  /** Each similarity is MATCH or 0, as the threshold decides it. */
  decisions: Scores
  /** Each sample's unit: itself, or its subject. */
  unitOf: Int32Array
  /** Its images are the units. Shares and confusion are those of a synthetic audit. */
  labelled: SyntheticAudit
}

const MATCH = 1

/** Far quicker than sorting the scores. */
function decisionsOn(plan: ScorePlan, threshold: number): Scores {
  const lists = Array.from({ length: 4 }, () => ({ probes: [] as number[], references: [] as number[] }))
  for (const { probe, reference, similarity, mated } of syntheticComparisons(plan)) {
    const list = lists[2 * Number(mated) + Number(similarity >= threshold)]!
    list.probes.push(probe)
    list.references.push(reference)
  }
  const joined = (at: number): Comparisons => {
    const [rejected, matched] = [lists[at]!, lists[at + 1]!]
    return {
      similarity: new Float64Array(rejected.probes.length + matched.probes.length).fill(MATCH, rejected.probes.length),
      probe: new Int32Array(rejected.probes.concat(matched.probes)),
      reference: new Int32Array(rejected.references.concat(matched.references)),
    }
  }
  return { nonMated: joined(0), mated: joined(2) }
}

export function labelledScores({
  seed,
  subjects,
  captures,
  threshold,
  shifts = [],
  labelsByImage,
}: LabelledPlan): LabelledScores {
  const each = labelsByImage ? captures : 1
  // The complement, so that labels and scores do not follow the same random numbers.
  const drawn = syntheticAudit({ seed: ~seed, images: subjects * each, imagesPerSubject: each })
  const order = Int32Array.from(drawn.group.keys()).sort((a, b) => drawn.group[a]! - drawn.group[b]! || a - b)
  const sorted = (values: Int16Array): Int16Array => Int16Array.from(order, (unit) => values[unit]!)
  const groups = DEFAULT_AUDIT_PLAN.shares.map((_, group) => ({
    subjects: drawn.group.filter((own) => own === group).length / each,
    ...shifts[group],
  }))
  const plan = { seed, groups, captures }
  return {
    ...{ plan, decisions: decisionsOn(plan, threshold) },
    unitOf: new Int32Array(subjects * captures).map((_, sample) => (sample * each) / captures),
    labelled: { ...drawn, group: sorted(drawn.group), labels: drawn.labels.map(sorted) },
  }
}

export interface ScoreEvidence extends SyntheticEvidence {
  rates(labels: Int16Array): Float64Array
  verdict(): VerdictKind
}

export function scoreEvidence(
  { decisions, unitOf, labelled }: LabelledScores,
  kind: ComparisonKind,
  resampling: Resampling,
): ScoreEvidence {
  const { groupCount: groups, labels, group: truth } = labelled
  const table = errorTable(decisions[kind], kind, MATCH, unitOf, truth.length)
  const subjects = bySubject(labelled.subjectOf ?? Int32Array.from(truth.keys()))
  const [stratum, ratings] = [new Int32Array(truth.length), ratingsOfSources(labelled)]
  const under = (own: Int16Array): GroupedErrors => {
    const groupOf = Int32Array.from(own)
    const compared = Uint8Array.from(subjectsIn(subjects, groupOf, groups), (size) => Number(size >= MIN_GROUP_SIZE))
    return { table, subjects, groupOf, compared }
  }
  const differences = (own: Int16Array): Difference[] => {
    const sample = under(own)
    const rates = resampledRates(sample, kind, resampling).map((rate, group) => (sample.compared[group] ? rate : null))
    return rateDifferences(rates, resampling).differences
  }
  const evidence: ScoreEvidence = {
    labels,
    differences,
    rates: (own) => groupRates(table, Int32Array.from(own), groups),
    finding(own) {
      const [p, pairs] = [errorGapP(under(own), resampling), differences(own)]
      return p === null ? null : { ...gapOf(pairs), p, differences: pairs }
    },
    sameDirection(pair) {
      const sample = under(labels[0]!)
      const relabelling = {
        ...{ label: labels[0]!, categories: groups, ordered: true, bySubject: false, stratum },
        sample: { ...sample, compared: sample.compared.map((_, group) => Number(pair.includes(group))) },
        groupAt: Int32Array.from(sample.compared.keys()),
      }
      return drawnErrorGaps(relabelling, ordinalConsensus(ratings).probabilities, resampling)!.sameDirection
    },
    corrected(withIntervals) {
      if (kind !== 'mated') return null
      const units = { unitOf, stratum, ratings, subjectOf: subjects.subjectOf, pool: Int32Array.from(labels.keys()) }
      const places = Array.from({ length: groups }, (_, bucket) => ({ stratum: 0, bucket }))
      return correctRates(noisyNonMatches(decisions.mated, MATCH, units, places), withIntervals ? resampling : null)
    },
    verdict: () => verdictOnEvidence(evidence, resampling.level, defaultErrorMargin(groupRates(table, stratum, 1)[0]!)),
  }
  return evidence
}
