import { deltaE2000, type Lab, type LabColumns } from '@tonemark/core'
import { digest } from '../analysis/result-cache.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { meanColours } from '../colours/means.ts'
import { giveWay } from '../platform/give-way.ts'
import { atSites } from './at-sites.ts'
import { type ReadingSet, readingsOf } from './reading-sets.ts'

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

export const labAt = ({ l, a, b }: LabColumns, at: number): Lab => ({ l: l[at]!, a: a[at]!, b: b[at]! })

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

/** By subject: the mean of their readings at `sites`, or at all if none is named. A flagged repeat counts. */
export async function groundTruthOf(
  snapshot: Snapshot,
  set: ReadingSet,
  sites: string[],
  limit: number,
): Promise<SubjectTruth[]> {
  const readings = await readingsOf(snapshot, set)
  const chosen = atSites(set, readings, sites, 'sites')
  return snapshot.cached(`ground truth ${set.id} at ${digest(chosen)} within ${limit}`, async () => {
    const deviations = await deviationsOf(snapshot, set)
    const subjectOf = new Int32Array(readings.subject.length).fill(-1)
    const flagged = new Int32Array(snapshot.count('SUBJECT'))
    for (const at of chosen) {
      const subject = (subjectOf[at] = readings.subject[at]!)
      if (subject >= 0 && deviations[at]! > limit) flagged[subject]!++
    }
    const means = meanColours(readings, subjectOf, flagged.length)
    return [...means.readings].flatMap((readingCount, subject) =>
      readingCount > 0 ? { subject, lab: labAt(means, subject), readingCount, flaggedCount: flagged[subject]! } : [],
    )
  })
}
