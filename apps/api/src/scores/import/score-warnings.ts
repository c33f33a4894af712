import type { Scores } from '@tonemark/core'
import { counted } from '../../platform/wording.ts'
import { oriented } from '../score-sets.ts'
import type { NewScoreSet } from '../store-scores.ts'

const median = (ascending: Float64Array): number => ascending[ascending.length >> 1]!

function separation(set: NewScoreSet): string[] {
  const [mated, nonMated] = [set.scores.mated.similarity, set.scores.nonMated.similarity]
  if (mated.length === 0 || nonMated.length === 0) {
    const which = mated.length === 0 ? 'No comparison is' : 'Every comparison is'
    return [`${which} mated, so there can be no equal error rate. A pair is mated by ${set.matedRule}.`]
  }
  if (median(mated) >= median(nonMated)) return []
  const [own, other] = [mated, nonMated].map((scores) => Number(oriented(set, median(scores)).toPrecision(4)))
  const [given, likely] = set.direction === 'DISTANCE' ? ['distances', 'similarities'] : ['similarities', 'distances']
  return [
    `The direction looks reversed: as ${given}, the mated pairs are the less alike (median ${own}, against ${other}). Are these ${likely}?`,
  ]
}

/** Where the file says which pairs are mated, the subjects may disagree, or be unknown. */
function subjectDoubts({ mated }: Scores, subjects: (string | null)[]): string[] {
  const unknown = subjects.filter((subject) => subject === null).length
  let crossing = 0
  for (let at = 0; at < mated.probe.length; at++) {
    const one = subjects[mated.probe[at]!]
    const other = subjects[mated.reference[at]!]
    if (one && other && one !== other) crossing++
  }
  const warnings: string[] = []
  if (crossing > 0) warnings.push(`The file calls ${counted(crossing, 'pair')} of two different subjects mated.`)
  if (unknown > 0) {
    warnings.push(
      `No subject is known for ${counted(unknown, 'image')}. Intervals and groups rest on subjects: add them with the images' attributes.`,
    )
  }
  return warnings
}

/** What may be a mistake. `subjects` are those of the set's samples. */
export function scoreWarnings(set: NewScoreSet, subjects: (string | null)[]): string[] {
  const repeats = set.repeated
    ? [
        `A pair that came earlier, in either order, comes again in ${counted(set.repeated, 'comparison')}. They are kept, unless repeats are dropped (--drop-repeats, or \`dropRepeats\` in the API).`,
      ]
    : []
  return [...separation(set), ...subjectDoubts(set.scores, subjects), ...repeats]
}
