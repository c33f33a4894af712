import { type TippingPoint, tippingPointSteps, voteShares } from '@tonemark/core'
import { counted } from '../../platform/wording.ts'
import type { LabelStudy } from './study.ts'
import { categoryRatings, NO_SECOND_OPINION, onOwnScale } from './witnesses.ts'

export interface Tipping {
  /** Null where it cannot be sought. */
  point: TippingPoint | null
  message: string
}

function inWords({ disparity, source }: LabelStudy, { count, exact, atLeast, candidates }: TippingPoint): string {
  const { highest, lowest } = disparity.extremes!
  const gap = `the gap between ${disparity.nameOf(highest)} and ${disparity.nameOf(lowest)}`
  const unit = source.unit.toLowerCase()
  const possible = `A step to a label that someone gave could take ${counted(candidates, unit)} into or out of those groups.`
  if (count === 0) return 'There is no gap to erase.'
  if (candidates === 0) return `Nobody gave a label one step away that would move ${gap}.`
  if (count === null) {
    return exact
      ? `No relabelling erases ${gap}. ${possible}`
      : `No relabelling was found that erases ${gap}, but that is not proven to be impossible. ${possible}`
  }
  const proof = exact
    ? 'This count is exact.'
    : `This count is an upper bound: the fewest is at least ${atLeast.toLocaleString('en')}.`
  return `Relabelling ${counted(count, unit)} erases ${gap}. ${proof} ${possible}`
}

/** Its moves name images by their place in the study. */
export async function tippingOf(study: LabelStudy): Promise<Tipping> {
  const { disparity, audit } = study
  const { workload, minGroupSize } = audit.question
  if (!disparity.extremes) return { point: null, message: disparity.whyNone() }
  const witnesses = onOwnScale(study)
  if (witnesses.length < 2) return { point: null, message: NO_SECOND_OPINION }
  const point = await study.cached(`tipping ${disparity.metric} ${minGroupSize}`, async () => {
    const shares = voteShares(await categoryRatings(study, witnesses))
    const given = new Uint8Array(shares.length).map((_, at) => Number(shares[at]! > 0))
    const relabelling = await study.relabelling()
    const found = await workload.run(
      { name: 'tippingPoint', args: [relabelling, given, disparity.metric, minGroupSize] },
      tippingPointSteps(relabelling, disparity.metric),
    )
    return found!
  })
  return { point, message: inWords(study, point) }
}
