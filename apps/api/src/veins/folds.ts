import { groupedBy, seededRandom, shuffle } from '@tonemark/core'
import { type Capture, fingersOf } from './captures.ts'

export interface Folds {
  /** Each in the order of the captures. */
  folds: [Capture[], Capture[]]
  /** Whether they share no subject. Otherwise there is only one, and they share no finger. */
  bySubject: boolean
  problem: string | null
}

const TOO_FEW =
  'LightCNN learns in two folds that share no finger, and no subject where there are several. Each needs two fingers with two captures or more, and these captures do not give that.'

const usableFingers = (captures: Capture[]): number => fingersOf(captures).filter(({ length }) => length > 1).length

/** Each subject, or each finger of a single subject, goes to the fold that has fewer fingers to learn from. */
export function twoFolds(captures: Capture[], seed: number): Folds {
  const bySubject = captures.some(({ subject }) => subject !== captures[0]!.subject)
  const units = [...groupedBy(captures, ({ subject, fingerKind }) => (bySubject ? subject : fingerKind)).values()]
  const sized = shuffle(units, seededRandom(seed)).map((unit) => ({ unit, size: usableFingers(unit) }))
  const [sizes, second] = [[0, 0], new Set<Capture>()]
  for (const { unit, size } of sized.sort((a, b) => b.size - a.size)) {
    const fold = Number(sizes[1]! < sizes[0]!)
    sizes[fold]! += size
    if (fold === 1) unit.forEach((capture) => second.add(capture))
  }
  return {
    folds: [captures.filter((capture) => !second.has(capture)), captures.filter((capture) => second.has(capture))],
    bySubject,
    problem: Math.min(...sizes) < 2 ? TOO_FEW : null,
  }
}
