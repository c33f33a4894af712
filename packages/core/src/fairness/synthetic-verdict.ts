// The verdict on a synthetic audit of accuracy, by its first source against the others, for tests and benchmarks.
// It gathers the same evidence as the API does from a dataset, and a test there holds the two equal.
import { MIN_GROUP_SIZE } from '../agreement/coverage.ts'
import { ordinalConsensus } from '../consensus/ordinal/ordinal.ts'
import type { Resampling } from '../stats/resampling.ts'
import { type CorrectedRates, correctRates } from './correction/correct-rates.ts'
import { type Difference, gapOf, signedDifference } from './gap.ts'
import { auditIntervals } from './intervals.ts'
import { classOutcomes } from './outcomes.ts'
import { permutationP } from './permutation.ts'
import { type AuditSample, auditSample, bySubject } from './sample.ts'
import { drawnGaps } from './sensitivity/drawn-gaps.ts'
import { noisyAccuracyAudit, ratingsOfSources, type SyntheticAudit } from './synthetic-audits.ts'
import {
  clearestPair,
  correctionCheck,
  DEFAULT_MARGIN,
  drawsCheck,
  type GapFinding,
  isFound,
  sourceCheck,
  type VerdictKind,
  verdictOnGap,
  verdictWithoutGap,
} from './verdict.ts'

function sampleUnder({ correct, subjectOf, groupCount }: SyntheticAudit, labels: Int16Array): AuditSample {
  const subjects = bySubject(subjectOf ?? new Int32Array(correct.length).fill(-1))
  return auditSample(
    { outcomes: classOutcomes(correct), subjects },
    Int32Array.from(labels),
    groupCount,
    MIN_GROUP_SIZE,
  )
}

const differencesIn = (sample: AuditSample, resampling: Resampling): Difference[] =>
  auditIntervals(sample, ['ACCURACY'], resampling)[0]!.differences

/** The gap under one labelling, which may be the true groups. */
export function syntheticFinding(
  audit: SyntheticAudit,
  labels: Int16Array,
  resampling: Resampling,
): GapFinding & { differences: Difference[] } {
  const sample = sampleUnder(audit, labels)
  const differences = differencesIn(sample, resampling)
  return { ...gapOf(differences), p: permutationP(sample, 'ACCURACY', resampling) ?? 1, differences }
}

function sameDirection(audit: SyntheticAudit, pair: number[], resampling: Resampling): number {
  const label = audit.labels[0]!
  const sample = sampleUnder(audit, label)
  const relabelling = {
    ...{ label, categories: audit.groupCount, ordered: true, bySubject: false },
    sample: { ...sample, compared: sample.compared.map((_, group) => Number(pair.includes(group))) },
    stratum: new Int32Array(label.length),
    groupAt: Int32Array.from(sample.compared.keys()),
  }
  const { probabilities } = ordinalConsensus(ratingsOfSources(audit))
  return drawnGaps(relabelling, probabilities, 'ACCURACY', resampling)!.sameDirection
}

/** What the verdict is reached from. A finding is null without two groups to compare. */
export interface SyntheticEvidence {
  labels: Int16Array[]
  finding(labels: Int16Array): (GapFinding & { differences: Difference[] }) | null
  differences(labels: Int16Array): Difference[]
  sameDirection(pair: number[]): number
  /** Null where the figure cannot be corrected. */
  corrected(withIntervals: boolean): CorrectedRates | null
}

export function verdictOnEvidence(evidence: SyntheticEvidence, level: number, margin: number): VerdictKind {
  const [labels, ...others] = evidence.labels
  const own = evidence.finding(labels!)
  if (!own) return 'TOO_LITTLE_DATA'
  if (!isFound(own, level)) {
    const elsewhere = others.some((other) => isFound(evidence.finding(other), level, others.length))
    return verdictWithoutGap(own, elsewhere, Math.max(own.high, evidence.corrected(true)?.gap.high ?? 0), margin)
  }

  const { higher, lower } = clearestPair(own.differences)!
  const lowIn = (differences: Difference[]): number | null => signedDifference(differences, higher, lower)?.low ?? null
  const values = evidence.corrected(false)?.values
  const [a, b] = [values?.[higher]!.value, values?.[lower]!.value]
  return verdictOnGap([
    ...others.map((other) => sourceCheck(lowIn(own.differences), lowIn(evidence.differences(other)))),
    drawsCheck(evidence.sameDirection([higher, lower]), level),
    ...(a == null || b == null ? [] : [correctionCheck(a - b)]),
  ])
}

export function syntheticVerdict(audit: SyntheticAudit, resampling: Resampling): VerdictKind {
  const evidence: SyntheticEvidence = {
    labels: audit.labels,
    finding: (labels) => syntheticFinding(audit, labels, resampling),
    differences: (labels) => differencesIn(sampleUnder(audit, labels), resampling),
    sameDirection: (pair) => sameDirection(audit, pair, resampling),
    corrected: (withIntervals) => correctRates(noisyAccuracyAudit(audit), withIntervals ? resampling : null),
  }
  return verdictOnEvidence(evidence, resampling.level, DEFAULT_MARGIN)
}
