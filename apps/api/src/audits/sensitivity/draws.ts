import { type DrawnGaps, drawnGapsSteps } from '@tonemark/core'
import { probabilitiesOf } from './probabilities.ts'
import type { LabelStudy } from './study.ts'
import { NO_SECOND_OPINION } from './witnesses.ts'

export interface Draws {
  /** Why there is no spread. */
  reason: string | null
  basis: string | null
  spread: DrawnGaps | null
}

/** The gap under drawn labels or, given a `pair` of groups, the gap between those alone. */
export async function drawsOf(study: LabelStudy, pair?: [higher: number, lower: number]): Promise<Draws> {
  const { metric, extremes } = study.disparity
  if (!extremes) return { reason: study.disparity.whyNone(), basis: null, spread: null }
  if (pair?.[0] === extremes.highest && pair[1] === extremes.lowest) return drawsOf(study)
  const { workload, resampling } = study.audit.question
  return study.cached(`draws ${metric} ${pair} ${JSON.stringify(resampling)}`, async () => {
    const { probabilities, basis } = await probabilitiesOf(study)
    if (!basis) return { reason: NO_SECOND_OPINION, basis, spread: null }
    const all = await study.relabelling()
    const compared = all.sample.compared.map((isCompared, group) => (pair ? Number(pair.includes(group)) : isCompared))
    const relabelling = { ...all, sample: { ...all.sample, compared } }
    const spread = await workload.run(
      { name: 'drawnGaps', args: [relabelling, probabilities, metric, resampling] },
      drawnGapsSteps(relabelling, resampling),
    )
    return { reason: spread ? null : 'No draw leaves both groups of the gap with a value.', basis, spread }
  })
}
