import type { Snapshot } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'
import { fileFacts } from '../revisions/facts.ts'
import { ImageType } from './image.types.ts'

export const MISSING_FILE = "The photo's file is missing from the data folder."

/** Of each image's photo, by position; empty for an image without one. */
export const photoHashes = (snapshot: Snapshot): Promise<string[]> =>
  snapshot.cached('photo hashes', async () => {
    const hashes = Array<string>(snapshot.count('IMAGE')).fill('')
    await snapshot.read<string>('IMAGE', fileFacts(snapshot.dataset.id), (at, hash) => (hashes[at] = hash))
    return hashes
  })

export async function requirePhotos(snapshot: Snapshot): Promise<void> {
  if ((await snapshot.hasPixels()).includes(1)) return
  throw new Refusal('BAD_INPUT', 'The dataset has no photos. Import images first.', { field: 'dataset' })
}

/** The positions of the images that show this file or, without one, any. */
export const positionsOfPhotos = async (snapshot: Snapshot, hash?: string): Promise<number[]> =>
  (await photoHashes(snapshot)).flatMap((own, position) => (own && own === (hash ?? own) ? position : []))

export async function openPhoto(
  snapshot: Snapshot,
  key: string,
): Promise<{ hash: string; width: number; height: number }> {
  const { keys, ids } = await snapshot.units('IMAGE')
  const position = keys.indexOf(key)
  const hash = (await photoHashes(snapshot))[position]
  if (!hash) throw new Refusal('NOT_FOUND', `The dataset has no image "${key}" with a photo.`, { field: 'image' })
  const image = new ImageType(snapshot, position, ids[position]!, key)
  return { hash, width: (await image.width())!, height: (await image.height())! }
}
