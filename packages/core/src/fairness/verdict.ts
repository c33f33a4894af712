// The rule by which a gap holds. docs/label-sensitivity.md states it in words.
import type { Interval } from '../stats/estimate.ts'
import type { Difference } from './gap.ts'

export type VerdictKind = 'HOLDS' | 'DEPENDS_ON_LABELS' | 'NO_GAP_FOUND' | 'TOO_LITTLE_DATA'
export type CheckResult = 'PASSED' | 'FAILED' | 'INCONCLUSIVE'

/** A gap's interval, and its permutation p-value. */
export interface GapFinding extends Interval {
  p: number
}

export const DEFAULT_MARGIN = 0.1

/** 1 - 0.95 is not quite 0.05. */
const ROUNDING = 1e-12

/** Where one of several `tries` is enough, each gets its share of the level. */
export const isFound = (finding: GapFinding | null, level: number, tries = 1): boolean =>
  finding !== null && finding.low > 0 && finding.p <= (1 - level) / tries + ROUNDING

/** The two groups whose difference is furthest from 0 at its interval's near end. A noisy group may be more extreme. */
export function clearestPair(differences: Difference[]): { higher: number; lower: number } | null {
  const nearEnd = ({ low, high }: Difference): number => Math.max(low, -high)
  const pair = differences.reduce<Difference | null>(
    (best, next) => (nearEnd(next) > (best ? nearEnd(best) : -Infinity) ? next : best),
    null,
  )
  return pair && (pair.value >= 0 ? { higher: pair.a, lower: pair.b } : { higher: pair.b, lower: pair.a })
}

/** From the lower ends of the clearest pair's difference on the shared images. Null where it has no interval. */
export function sourceCheck(ownLow: number | null, otherLow: number | null): CheckResult {
  if (otherLow === null) return 'INCONCLUSIVE'
  if (otherLow > 0) return 'PASSED'
  return ownLow !== null && ownLow > 0 ? 'FAILED' : 'INCONCLUSIVE'
}

export const drawsCheck = (sameDirection: number, level: number): CheckResult =>
  sameDirection >= level ? 'PASSED' : 'FAILED'

export const correctionCheck = (difference: number): CheckResult => (difference > 0 ? 'PASSED' : 'FAILED')

/** Where the audit's own labels show a gap. Without any check, nothing is known of the labels. */
export function verdictOnGap(checks: CheckResult[]): VerdictKind {
  if (checks.includes('FAILED')) return 'DEPENDS_ON_LABELS'
  return checks.length === 0 || checks.includes('INCONCLUSIVE') ? 'TOO_LITTLE_DATA' : 'HOLDS'
}

/** Where they show none. `atMost` is the highest upper end, of the plain gap and the corrected one. */
export function verdictWithoutGap(
  { low }: Interval,
  foundElsewhere: boolean,
  atMost: number,
  margin: number,
): VerdictKind {
  if (foundElsewhere) return 'DEPENDS_ON_LABELS'
  return low === 0 && atMost <= margin ? 'NO_GAP_FOUND' : 'TOO_LITTLE_DATA'
}
