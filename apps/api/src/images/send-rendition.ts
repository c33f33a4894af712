import { createHash } from 'node:crypto'
import { RENDITION_TYPE, RENDITION_VERSION, type RenditionSize, renderPhoto } from '@tonemark/vision'
import { Semaphore } from 'async-mutex'
import type { Response } from 'express'
import { datasetBlobs } from '../datasets/delete-dataset.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { originalBlob, photoBlobs, type StoredPhoto } from './image-blobs.ts'

/** sharp shares Node's four threads with file reads and password hashes, which a page of thumbnails must not stall. */
const rendering = new Semaphore(2)

export const noSuchImage = (): Refusal => new Refusal('NOT_FOUND', 'You have no such image.')

async function render(
  { blobs, prisma }: Platform,
  photo: StoredPhoto,
  size: RenditionSize,
  key: string,
): Promise<void> {
  if (await blobs.has(key)) return
  await blobs.put([await blobs.withFile(originalBlob(photo), (path) => renderPhoto(path, size))], () => key)
  // The dataset may have been deleted, or the subject erased, and their blobs removed before this one was written.
  const isDeleted = !(await prisma.dataset.count({ where: { id: photo.datasetId, deletedAt: null } }))
  if (!isDeleted && (await blobs.has(originalBlob(photo)))) return
  await blobs.remove(isDeleted ? datasetBlobs(photo.datasetId) : photoBlobs(photo))
  throw noSuchImage()
}

/**
 * Answers with a photo's rendition, which is made on first use. The caller has checked access. A browser may keep its
 * copy but must ask before each use, so whoever loses access loses the pictures too. An `anonymous`
 * answer has no tag by which two assignments could be matched, and leaves no copy on a rater's disk.
 */
export async function sendRendition(
  platform: Platform,
  response: Response,
  photo: StoredPhoto,
  size: RenditionSize,
  { anonymous = false } = {},
): Promise<void> {
  const key = `${photoBlobs(photo)}/${size}-${RENDITION_VERSION}`
  if (!(await platform.blobs.has(key))) await rendering.runExclusive(() => render(platform, photo, size, key))
  // The original's own hash would let a rater look a public photo up.
  const tag = createHash('sha256').update(key).digest('base64url')
  if (!anonymous) response.set({ 'Cache-Control': 'private, no-cache', ETag: `"${tag}"` })
  if (response.req.fresh) response.status(304).end()
  else response.type(RENDITION_TYPE).send(await platform.blobs.readSmall(key))
}
