// A witness is a source or a panel: whoever has said which category an image is in.
import type { Ratings } from '@tonemark/core'
import type { Source } from '../../analysis/snapshot.ts'
import { STEPS_TO_COUNT_UNIT } from '../../analysis/workload.ts'
import { countsTowardLabel, panelRatings } from '../../panels/panel-ratings.ts'
import type { Panel } from '../../panels/panels.ts'
import { ratersOf } from '../../panels/raters.ts'
import type { GroupedScale } from '../../scales/scales.ts'
import { nextTurn } from '../turns.ts'
import type { GapStudy } from './gap-study.ts'

export type Witness = Source | Panel

export const isPanel = (witness: Witness): witness is Panel => 'campaign' in witness

/** Panels come first, so that their ratings are preferred to a consensus of them. */
export const witnessesOf = ({ panels, source, others }: GapStudy): Witness[] => [...panels, source, ...others]

/** Whether two witnesses rest on the same judgements. Two raters of one panel do not. */
function overlap(a: Witness, b: Witness): boolean {
  if ([a, b].every((one) => !isPanel(one) && one.name.includes('/'))) return false
  const origins = (one: Witness): string[] => (isPanel(one) ? [one.name] : one.derivedFrom)
  const derives = (one: Witness, from: Witness): boolean => !isPanel(one) && one.derivedFrom.includes(from.name)
  return derives(a, b) || derives(b, a) || origins(a).some((origin) => origins(b).includes(origin))
}

/** Leaves out each that would count an earlier one's judgements again. */
export function independentOf(witnesses: Witness[]): Witness[] {
  const kept: Witness[] = []
  for (const witness of witnesses) if (!kept.some((earlier) => overlap(earlier, witness))) kept.push(witness)
  return kept
}

interface Voice {
  raters: number
  /** Calls back with each of a row's ratings; the rater is -1 where only counts are known. */
  read(row: number, visit: (rater: number, category: number, count: number) => void): void
}

async function voiceOf(study: GapStudy, witness: Witness): Promise<Voice> {
  if (!isPanel(witness)) {
    const labels = await study.labelsOf(witness)
    return { raters: 1, read: (row, visit) => visit(0, labels[row]!, 1) }
  }
  const { snapshot } = study.question
  const { starts, rater, category, count, standing } = await panelRatings(snapshot, witness)
  return {
    raters: (await ratersOf(snapshot, witness)).length,
    read(row, visit) {
      const image = study.images[row]!
      if (image < 0) return
      for (let at = starts[image]!; at < starts[image + 1]!; at++) {
        if (countsTowardLabel(standing[at]!)) visit(rater[at]!, category[at]!, count[at]!)
      }
    },
  }
}

/**
 * What the witnesses said of the study's rows, as one panel with `categories` answers. `fold` gives the answer for
 * each category of a witness's scale. `pool` has each rater's witness; the counts of witness w have the rater -1 - w.
 */
export async function testimony(
  study: GapStudy,
  witnesses: Witness[],
  categories: number,
  fold: (scale: GroupedScale) => number[],
): Promise<{ ratings: Ratings; pool: Int32Array }> {
  const { question, images } = study
  const voices = await Promise.all(witnesses.map((witness) => voiceOf(study, witness)))
  await nextTurn()
  const pool = voices.flatMap(({ raters }, witness) => Array<number>(raters).fill(witness))
  const [rater, category, count]: [number[], number[], number[]] = [[], [], []]
  const visitors = witnesses.map(({ scale }, witness): Parameters<Voice['read']>[1] => {
    const [answerOf, first] = [fold(scale), pool.indexOf(witness)]
    return (who, said, times) => {
      if (said < 0) return
      rater.push(who < 0 ? -1 - witness : first + who)
      category.push(answerOf[said]!)
      count.push(times)
    }
  })
  const starts = new Int32Array(images.length + 1)
  images.forEach((_, row) => {
    voices.forEach((voice, witness) => voice.read(row, visitors[witness]!))
    starts[row + 1] = rater.length
  })
  question.workload.chargeListing(rater.length * STEPS_TO_COUNT_UNIT)
  return {
    ratings: {
      categories,
      starts,
      rater: Int32Array.from(rater),
      category: Int16Array.from(category),
      count: Int32Array.from(count),
    },
    pool: Int32Array.from(pool),
  }
}

export const onOwnScale = (study: GapStudy): Witness[] =>
  witnessesOf(study).filter(({ scale }) => scale.name === study.source.scale.name)

/** The witnesses must be on the source's scale. */
export async function categoryRatings(study: GapStudy, witnesses: Witness[]): Promise<Ratings> {
  const all = [...study.source.scale.categories.keys()]
  const { ratings } = await testimony(study, witnesses, all.length, () => all)
  return { ...ratings, rater: ratings.rater.map((who) => Math.max(who, -1)) }
}

export const noSecondOpinion = ({ words }: GapStudy): string =>
  `No ${words.member} has a second label on this scale. Choose another source, or a panel.`

/** How many images have at least this many ratings. */
export function imagesRated({ starts, count }: Ratings, times: number): number {
  let images = 0
  for (let image = 1; image < starts.length; image++) {
    let total = 0
    for (let at = starts[image - 1]!; at < starts[image]!; at++) total += count[at]!
    if (total >= times) images++
  }
  return images
}
