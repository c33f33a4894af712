import type { Snapshot } from '../analysis/snapshot.ts'
import { photoHashes } from './photos.ts'

export interface DistinctPhotos {
  positions: number[]
  /** Images that were passed over, since another shows the same file. */
  copies: number
  /** An image without a subject is taken for a subject of its own, whose number is negative. */
  subjectOf(position: number): number
}

/** The selected images that have photos, one for each file. Of copies, one that has a subject is preferred. */
export async function distinctPhotos(
  snapshot: Snapshot,
  isSelected: (position: number) => boolean,
): Promise<DistinctPhotos> {
  const [hashes, subjects] = [await photoHashes(snapshot), await snapshot.subjectOfImage()]
  const selected = [...hashes.keys()].filter((at) => hashes[at] && isSelected(at))
  const first = new Map<string, number>()
  for (const at of selected) {
    const earlier = first.get(hashes[at]!)
    if (earlier === undefined || (subjects[earlier]! < 0 && subjects[at]! >= 0)) first.set(hashes[at]!, at)
  }
  const positions = [...first.values()]
  return {
    positions,
    copies: selected.length - positions.length,
    subjectOf: (at) => (subjects[at]! < 0 ? -1 - at : subjects[at]!),
  }
}
