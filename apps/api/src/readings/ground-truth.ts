import { deltaE2000, type Lab } from '@tonemark/core'
import { choices, type Snapshot } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import { type ReadingSet, type Readings, readingsOf } from './reading-sets.ts'

/** In CIEDE2000 units. No standard sets one: docs/readings.md says how often real repeats pass this. */
export const DEFAULT_REPEAT_LIMIT = 5
const READINGS_A_TURN = 5000

export interface SubjectTruth {
  /** The subject's position. */
  subject: number
  lab: Lab
  readingCount: number
  flaggedCount: number
}

export const labAt = ({ l, a, b }: Readings, at: number): Lab => ({ l: l[at]!, a: a[at]!, b: b[at]! })

function median(column: Float64Array, group: number[]): number {
  const sorted = Float64Array.from(group, (at) => column[at]!).sort()
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

/**
 * Each reading's CIEDE2000 distance from the median colour of its subject, site and side, which one stray repeat
 * cannot move. Of two repeats either may be wrong, so both get the distance between them. NaN for a lone reading.
 */
export function deviationsOf(snapshot: Snapshot, set: ReadingSet): Promise<Float64Array> {
  return snapshot.cached(`reading deviations ${set.id}`, async () => {
    const readings = await readingsOf(snapshot, set)
    const { l, a, b, subject, image, site, side } = readings
    const groups = new Map<string, number[]>()
    subject.forEach((position, at) => {
      const key = [position, position < 0 ? image[at] : '', site.codes[at], side.codes[at]].join()
      if (!groups.get(key)?.push(at)) groups.set(key, [at])
    })
    const deviations = new Float64Array(l.length).fill(NaN)
    let done = 0
    for (const group of groups.values()) {
      if (group.length < 2) continue
      const centre = { l: median(l, group), a: median(a, group), b: median(b, group) }
      for (const [place, at] of group.entries()) {
        deviations[at] = deltaE2000(
          labAt(readings, at),
          group.length === 2 ? labAt(readings, group[1 - place]!) : centre,
        )
        if (++done % READINGS_A_TURN === 0) await giveWay()
      }
    }
    return deviations
  })
}

function siteCodes({ site }: Readings, set: ReadingSet, sites: string[]): Set<number> {
  const codeOf = new Map(site.dictionary.map((name, code) => [name.toLowerCase(), code]))
  const missing = sites.find((name) => !codeOf.has(name.toLowerCase()))
  if (missing === undefined) return new Set(sites.map((name) => codeOf.get(name.toLowerCase())!))
  const advice = choices(site.dictionary.map((name) => ({ name })))
  throw new Refusal('NOT_FOUND', `The reading set "${set.name}" has no site "${missing}". ${advice}`, {
    field: 'sites',
  })
}

/** By subject: the mean of their readings at `sites`, or at all if none is named. A flagged repeat counts. */
export async function groundTruthOf(
  snapshot: Snapshot,
  set: ReadingSet,
  sites: string[],
  limit: number,
): Promise<SubjectTruth[]> {
  const readings = await readingsOf(snapshot, set)
  const chosen = siteCodes(readings, set, sites)
  return snapshot.cached(`ground truth ${set.id} at ${[...chosen]} within ${limit}`, async () => {
    const deviations = await deviationsOf(snapshot, set)
    const sums: SubjectTruth[] = []
    readings.subject.forEach((subject, at) => {
      if (subject < 0 || (chosen.size > 0 && !chosen.has(readings.site.codes[at]!))) return
      if (sums.at(-1)?.subject !== subject)
        sums.push({ subject, lab: { l: 0, a: 0, b: 0 }, readingCount: 0, flaggedCount: 0 })
      const sum = sums.at(-1)!
      for (const axis of ['l', 'a', 'b'] as const) sum.lab[axis] += readings[axis][at]!
      sum.readingCount++
      if (deviations[at]! > limit) sum.flaggedCount++
    })
    for (const { lab, readingCount } of sums) for (const axis of ['l', 'a', 'b'] as const) lab[axis] /= readingCount
    return sums
  })
}
