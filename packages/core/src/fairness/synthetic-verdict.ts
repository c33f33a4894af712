// The verdict on a synthetic audit of accuracy, by its first source against the others, for tests and benchmarks.
// It gathers the same evidence as the API does from a dataset, and a test there holds the two equal.
import { MIN_GROUP_SIZE } from '../agreement/coverage.ts'
import { ordinalConsensus } from '../consensus/ordinal/ordinal.ts'
import type { Resampling } from '../stats/resampling.ts'
import { correctRates } from './correction/correct-rates.ts'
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

export function syntheticVerdict(audit: SyntheticAudit, resampling: Resampling): VerdictKind {
  const { level } = resampling
  const [labels, ...others] = audit.labels
  const own = syntheticFinding(audit, labels!, resampling)
  if (!isFound(own, level)) {
    const elsewhere = others.some((other) => isFound(syntheticFinding(audit, other, resampling), level, others.length))
    const atMost = Math.max(own.high, correctRates(noisyAccuracyAudit(audit), resampling).gap.high ?? 0)
    return verdictWithoutGap(own, elsewhere, atMost, DEFAULT_MARGIN)
  }

  const { higher, lower } = clearestPair(own.differences)!
  const lowIn = (differences: Difference[]): number | null => signedDifference(differences, higher, lower)?.low ?? null
  const { values } = correctRates(noisyAccuracyAudit(audit), null)
  const [a, b] = [values[higher]!.value, values[lower]!.value]
  return verdictOnGap([
    ...others.map((other) =>
      sourceCheck(lowIn(own.differences), lowIn(differencesIn(sampleUnder(audit, other), resampling))),
    ),
    drawsCheck(sameDirection(audit, [higher, lower], resampling), level),
    ...(a === null || b === null ? [] : [correctionCheck(a - b)]),
  ])
}
