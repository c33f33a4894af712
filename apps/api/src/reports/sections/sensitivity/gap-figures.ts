// Label sensitivity as plain JSON, for a classifier's gap or a matcher's.
import type { Estimate } from '@tonemark/core'
import type { Caution } from '../../../analysis/caution.ts'
import type { NoiseCorrection } from '../../../audits/sensitivity/correction.types.ts'
import type { Draws } from '../../../audits/sensitivity/draws.ts'
import type { GapSensitivity } from '../../../audits/sensitivity/gap-sensitivity.types.ts'
import type { Gap, GapStudy } from '../../../audits/sensitivity/gap-study.ts'
import type { UnderGrouping } from '../../../audits/sensitivity/repeated-gaps.types.ts'
import type { TippingCount } from '../../../audits/sensitivity/tipping.types.ts'
import type { Verdict } from '../../../audits/sensitivity/verdict.ts'
import { Refusal } from '../../../platform/errors.ts'
import { type PairFigures, pairFigures } from '../audit/figures.ts'

interface Sensitivity extends GapSensitivity<GapStudy> {
  tippingPoint(): Promise<TippingCount>
  sweep(args: { buckets: number | null }): Promise<UnderGrouping<Gap>[]>
}

/** As many as fit one chart. Six categories have 31 groupings, and ten have 9 with two buckets and 36 with three. */
const MAX_GROUPINGS = 45

export interface CorrectionFigures {
  reason: string | null
  assumption: string
  witnesses: string[]
  gap: Estimate
  groups: { name: string; value: Estimate }[]
  fitPValue: number | null
  cautions: Caution[]
}

export interface SweepFigures {
  /** Why there are no groupings. */
  reason: string | null
  /** Null where it covers every number of buckets. */
  bucketCounts: number[] | null
  groupings: (Pick<UnderGrouping<Gap>, 'grouping' | 'buckets' | 'audited'> & {
    gap: Estimate
    hides: PairFigures | null
  })[]
}

export interface GapSensitivityFigures {
  verdict: Verdict
  pair: PairFigures | null
  draws: Draws
  correction: CorrectionFigures
  tippingPoint: Pick<TippingCount, 'count' | 'exact' | 'atLeast' | 'candidates' | 'message'>
  sweep: SweepFigures
}

async function correctionFigures(correction: NoiseCorrection): Promise<CorrectionFigures> {
  return {
    reason: correction.reason(),
    assumption: correction.assumption(),
    witnesses: correction.witnesses(),
    gap: await correction.gap().settled(),
    groups: await Promise.all(
      correction.groups().map(async ({ name, value }) => ({ name, value: await value.settled() })),
    ),
    fitPValue: await correction.fitPValue(),
    cautions: await correction.cautions(),
  }
}

/** The numbers of buckets, from 2 up, whose groupings fit; null if all do. Cutting k places of n gives n choose k. */
function bucketCountsToSweep({ study: { source } }: Sensitivity): number[] | null {
  const places = source.scale.categories.length - 1
  if (!source.scale.ordered || 2 ** places - 1 <= MAX_GROUPINGS) return null
  const counts = [2]
  for (let cuts = 2, ways = places, total = places; ; cuts++) {
    ways *= (places - cuts + 1) / cuts
    total += Math.round(ways)
    if (total > MAX_GROUPINGS) return counts
    counts.push(cuts + 1)
  }
}

/** One grouping at a time, so that other people's work gets its turn in the worker threads. */
async function sweepFigures(sensitivity: Sensitivity): Promise<SweepFigures> {
  const bucketCounts = bucketCountsToSweep(sensitivity)
  const groupings: SweepFigures['groupings'] = []
  try {
    for (const bucketCount of bucketCounts ?? [null]) {
      for (const swept of await sensitivity.sweep({ buckets: bucketCount })) {
        const { grouping, buckets, audited } = swept
        const [gap, hides] = [await swept.repeated.gap().settled(), await swept.hides()]
        groupings.push({ grouping, buckets, audited, gap, hides: hides && (await pairFigures(hides)) })
      }
    }
  } catch (error) {
    // The verdict does not rest on the sweep, so a report is still of use without it.
    if (!(error instanceof Refusal && error.code === 'LIMIT_EXCEEDED')) throw error
    return { reason: 'The sweep is left out: it needs more work than a report may do.', bucketCounts, groupings: [] }
  }
  return { reason: null, bucketCounts, groupings }
}

export async function gapSensitivityFigures(sensitivity: Sensitivity): Promise<GapSensitivityFigures> {
  const [verdict, pair] = [await sensitivity.verdict(), await sensitivity.pair()]
  const { count, exact, atLeast, candidates, message } = await sensitivity.tippingPoint()
  const draws = await sensitivity.draws()
  return {
    ...{ verdict, pair: pair && (await pairFigures(pair)), draws },
    correction: await correctionFigures(await sensitivity.correction()),
    tippingPoint: { count, exact, atLeast, candidates, message },
    sweep: await sweepFigures(sensitivity),
  }
}
