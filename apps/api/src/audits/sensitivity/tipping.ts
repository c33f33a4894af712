import { type TippingPoint, voteShares } from '@tonemark/core'
import { counted } from '../../platform/wording.ts'
import type { GapStudy } from './gap-study.ts'
import { categoryRatings, noSecondOpinion, onOwnScale } from './witnesses.ts'

export interface Tipping {
  /** Null where it cannot be sought. */
  point: TippingPoint | null
  message: string
  /** The images or subjects that have a group. */
  labels: number
}

function inWords({ disparity, source }: GapStudy, { count, exact, atLeast, candidates }: TippingPoint): string {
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

/** Its moves name the study's rows. */
export async function tippingOf(study: GapStudy): Promise<Tipping> {
  const { disparity, question, words } = study
  const labels = await study.labelCount()
  if (!disparity.extremes) return { labels, point: null, message: disparity.whyNone() }
  const witnesses = onOwnScale(study)
  if (witnesses.length < 2) return { labels, point: null, message: noSecondOpinion(study) }
  const point = await study.cached(`tipping ${words.figure} ${question.minGroupSize}`, async () => {
    const shares = voteShares(await categoryRatings(study, witnesses))
    const given = new Uint8Array(shares.length).map((_, at) => Number(shares[at]! > 0))
    return (await study.tipped(given))!
  })
  return { labels, point, message: inWords(study, point) }
}
