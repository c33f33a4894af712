import type { Snapshot } from '../analysis/snapshot.ts'
import { photoBlobs } from '../images/image-blobs.ts'
import { removeOldWork } from '../trainer/work-folder.ts'
import { type Target, unsharedPhotos } from './belongings.ts'
import { deleteRows, ofPhotos } from './delete-rows.ts'

/** What is kept of a photo under its hash. */
export const MEASUREMENTS = ['SkinMeasurement', 'IrisMeasurement', 'VeinTemplate']

/** Their rows hold pixels or scores, up to megabytes. */
const LARGE_ROWS_AT_ONCE = 10

/** Originals, renditions and measurements. The caller holds the dataset's lock, so that no import comes to share one. */
export async function erasePhotos(snapshot: Snapshot, target: Target): Promise<void> {
  const { platform } = snapshot
  const { datasetId } = target
  if (target.hashes.length === 0) return
  const hashes = await unsharedPhotos(snapshot, target)
  for (const hash of hashes) await platform.blobs.remove(photoBlobs({ datasetId, hash }))
  for (const table of MEASUREMENTS) await deleteRows(platform, ofPhotos(table, datasetId), hashes, LARGE_ROWS_AT_ONCE)
  // A checkpoint does not say whose scores it holds. Without it, a match only takes longer.
  await deleteRows(platform, ['VeinCheckpoint', '"datasetId" = ANY ($1::int[])'], [datasetId], LARGE_ROWS_AT_ONCE)
  await removeOldWork(platform)
}
