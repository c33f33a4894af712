import type { SkinFailure, SkinMask } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { outcomesOf, photoHashes } from './measurements.ts'

export type ImageOutcome = SkinFailure | 'MEASURED' | 'PENDING'

export interface Tally {
  photos: number
  measured: number
  pending: number
  failures: { failure: SkinFailure; count: number; examples: string[] }[]
}

const EXAMPLES = 5

/** For each image; null for one without a photo. */
export function imageOutcomes(snapshot: Snapshot, mask: SkinMask): Promise<(ImageOutcome | null)[]> {
  return snapshot.once(`skin outcomes ${mask}`, async () => {
    const outcomes = await outcomesOf(snapshot, mask)
    const outcomeOf = (hash: string): ImageOutcome =>
      outcomes.has(hash) ? (outcomes.get(hash) ?? 'MEASURED') : 'PENDING'
    return (await photoHashes(snapshot)).map((hash) => (hash ? outcomeOf(hash) : null))
  })
}

export async function tallyOf(snapshot: Snapshot, mask: SkinMask): Promise<Tally> {
  const { keys } = await snapshot.units('IMAGE')
  const tally: Tally = { photos: 0, measured: 0, pending: 0, failures: [] }
  for (const [position, outcome] of (await imageOutcomes(snapshot, mask)).entries()) {
    if (outcome === null) continue
    tally.photos++
    if (outcome === 'MEASURED') tally.measured++
    else if (outcome === 'PENDING') tally.pending++
    else {
      let group = tally.failures.find(({ failure }) => failure === outcome)
      if (!group) tally.failures.push((group = { failure: outcome, count: 0, examples: [] }))
      if (++group.count <= EXAMPLES) group.examples.push(keys[position]!)
    }
  }
  tally.failures.sort((a, b) => b.count - a.count)
  return tally
}
