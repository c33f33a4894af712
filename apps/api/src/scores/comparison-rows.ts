import { COMPARISON_KINDS } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import { readVector } from './blocks.ts'
import { samplesOf } from './load-scores.ts'
import { oriented, type ScoreSet } from './score-sets.ts'

export interface SampleRow {
  name: string | null
  isImage: boolean
  subject: string | null
}

export interface ComparisonRow {
  /** In the whole set: the mated come first, and each kind runs from the least alike to the most. */
  place: number
  /** Null in plain lists. */
  probe: SampleRow | null
  reference: SampleRow | null
  /** In the set's own direction. */
  score: number
  mated: boolean
}

/** The comparisons with the places `from` up to but not `to`. It reads no others. */
export async function comparisonRows(
  snapshot: Snapshot,
  set: ScoreSet,
  from: number,
  to: number,
): Promise<ComparisonRow[]> {
  const { database } = snapshot.platform
  const { names, image, subject } = await samplesOf(snapshot, set)
  const subjects = await snapshot.units('SUBJECT')
  const sampleAt = (at: number | undefined): SampleRow | null =>
    at === undefined
      ? null
      : { name: names[at] || null, isImage: image[at]! >= 0, subject: subjects.keys[subject[at]!] ?? null }

  const rows: ComparisonRow[] = []
  for (const kind of COMPARISON_KINDS) {
    const first = kind === 'mated' ? 0 : set.mated
    const start = Math.max(0, from - first)
    const length = Math.max(0, Math.min(set[kind], to - first) - start)
    const side = (vector: 'probe' | 'reference'): Promise<Int32Array> =>
      readVector(database, set, [kind, vector], new Int32Array(set.samples > 0 ? length : 0), start)
    const [probe, reference] = [await side('probe'), await side('reference')]
    const similarities = await readVector(database, set, [kind, 'similarity'], new Float64Array(length), start)
    similarities.forEach((similarity, at) =>
      rows.push({
        place: first + start + at,
        probe: sampleAt(probe[at]),
        reference: sampleAt(reference[at]),
        score: oriented(set, similarity),
        mated: kind === 'mated',
      }),
    )
  }
  return rows
}
