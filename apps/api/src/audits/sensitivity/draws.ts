import type { DrawnGaps } from '@tonemark/core'
import { probabilitiesOf } from './probabilities.ts'
import type { GapStudy } from './gap-study.ts'
import { noSecondOpinion } from './witnesses.ts'

export interface Draws {
  /** Why there is no spread. */
  reason: string | null
  basis: string | null
  spread: DrawnGaps | null
}

/** The gap under drawn labels or, given a `pair` of groups, the gap between those alone. */
export async function drawsOf(study: GapStudy, pair?: [higher: number, lower: number]): Promise<Draws> {
  const { extremes } = study.disparity
  if (!extremes) return { reason: study.disparity.whyNone(), basis: null, spread: null }
  if (pair?.[0] === extremes.highest && pair[1] === extremes.lowest) return drawsOf(study)
  const { resampling } = study.question
  return study.cached(`draws ${study.words.figure} ${pair} ${JSON.stringify(resampling)}`, async () => {
    const { probabilities, basis } = await probabilitiesOf(study)
    if (!basis) return { reason: noSecondOpinion(study), basis, spread: null }
    const { sample } = await study.relabelling()
    const compared = sample.compared.map((isCompared, group) => (pair ? Number(pair.includes(group)) : isCompared))
    const spread = await study.drawn(probabilities, compared)
    return { reason: spread ? null : 'No draw leaves both groups of the gap with a value.', basis, spread }
  })
}
