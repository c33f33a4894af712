import { type EyeEdits, type EyeFailure, type Framing, IRIS_METHOD_VERSION, type PhotoFailure } from '@tonemark/vision'
import DataLoader from 'dataloader'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { runInWorker } from '../../analysis/workload.ts'
import { originalBlob, type StoredPhoto } from '../../images/image-blobs.ts'
import { MISSING_FILE, photoHashes } from '../../images/photos.ts'
import { type Outcomes, readOutcomes } from '../../measuring/outcomes.ts'
import type { Platform } from '../../platform/platform.ts'
import type { KeptEye, KeptResult, PhotoIrises } from './extract-photo.ts'

export type IrisFailure = PhotoFailure | EyeFailure
export type Extraction = Omit<PhotoIrises, 'pixels'> & { hash: string; framing: Framing; edits: EyeEdits }

export const PHOTOS_A_BATCH = 250

export const eyesOf = (result: KeptResult): KeptEye[] => (result.failure ? [] : result.eyes)

/** Null if any eye gave a colour. */
export const failureOf = (result: KeptResult): { failure: IrisFailure; reason: string } | null =>
  result.failure ? result : result.eyes.every((eye) => eye.failure !== null) ? result.eyes[0]! : null

/** With a framing, a photo that was extracted under another counts as not tried. */
export const irisOutcomes = (snapshot: Snapshot, framing?: Framing): Promise<Outcomes<IrisFailure>> =>
  readOutcomes(snapshot, '"IrisMeasurement" WHERE version = $3 AND framing = coalesce($4, framing)', [
    IRIS_METHOD_VERSION,
    framing ?? null,
  ])

/** One for each hash; undefined where today's method has not been tried. Its `pixels` are read only if asked for. */
export async function extractionsOf(
  { platform, dataset }: Snapshot,
  hashes: readonly string[],
  { withPixels = false } = {},
): Promise<((Extraction & { pixels?: Uint8Array }) | undefined)[]> {
  const where = { datasetId: dataset.id, version: IRIS_METHOD_VERSION, hash: { in: [...hashes] } }
  const rows = await platform.prisma.irisMeasurement.findMany({ where, omit: { pixels: !withPixels } })
  const byHash = new Map((rows as unknown as Extraction[]).map((row) => [row.hash, row]))
  return hashes.map((hash) => byHash.get(hash))
}

/** Of the image at this position. The images of one request are read together. */
export async function extractionOf(snapshot: Snapshot, position: number): Promise<Extraction | undefined> {
  const load = (hashes: readonly string[]): Promise<(Extraction | undefined)[]> => extractionsOf(snapshot, hashes)
  const hash = (await photoHashes(snapshot))[position]!
  return snapshot.once('irises', () => new DataLoader(load, { maxBatchSize: PHOTOS_A_BATCH })).load(hash)
}

export async function extractOriginal(
  { blobs }: Platform,
  photo: StoredPhoto,
  framing: Framing,
  edits: EyeEdits,
): Promise<Extraction & PhotoIrises> {
  const key = originalBlob(photo)
  const missing: KeptResult = { version: IRIS_METHOD_VERSION, failure: 'UNREADABLE', reason: MISSING_FILE }
  const irises: PhotoIrises = (await blobs.has(key))
    ? await blobs.withFile(key, (path) => runInWorker({ name: 'extractPhoto', args: [path, framing, edits] }))
    : { result: missing, pixels: new Uint8Array(), device: null, time: null }
  return { ...irises, hash: photo.hash, framing, edits }
}

/** Unless it `redraws`, it leaves a row whose edits are others: a curator made them while the photo was being opened. */
export async function keepExtraction(
  { database }: Platform,
  datasetId: number,
  { hash, framing, edits, result, pixels, device, time }: Extraction & PhotoIrises,
  { redraws = false } = {},
): Promise<void> {
  await database.sql(
    `INSERT INTO "IrisMeasurement" AS kept
       ("datasetId", hash, version, framing, edits, failure, result, pixels, device, time)
     VALUES ($1, $2, $3, $4, $5::text::jsonb, $6, $7::text::jsonb, decode($8, 'base64'), $9, $10::text::timestamp)
     ON CONFLICT ("datasetId", hash) DO UPDATE SET
       version = excluded.version, framing = excluded.framing, edits = excluded.edits, failure = excluded.failure,
       result = excluded.result, pixels = excluded.pixels, device = excluded.device, time = excluded.time
     WHERE $11 OR kept.edits = excluded.edits`,
    [
      ...[datasetId, hash, result.version, framing, JSON.stringify(edits), failureOf(result)?.failure ?? null],
      ...[JSON.stringify(result), Buffer.from(pixels).toString('base64'), device, time?.toISOString() ?? null, redraws],
    ],
  )
}
