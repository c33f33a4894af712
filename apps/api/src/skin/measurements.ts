import { type Outline, SKIN_METHOD_VERSION, type SkinFailure, type SkinMask, type SkinResult } from '@tonemark/vision'
import DataLoader from 'dataloader'
import type { Snapshot } from '../analysis/snapshot.ts'
import { runInWorker } from '../analysis/workload.ts'
import { originalBlob, type StoredPhoto } from '../images/image-blobs.ts'
import { MISSING_FILE, photoHashes } from '../images/photos.ts'
import { type Outcomes, readOutcomes } from '../measuring/outcomes.ts'
import type { Platform } from '../platform/platform.ts'
import type { PhotoMeasurement } from './measure-photo.ts'

export type Measurement = PhotoMeasurement & { hash: string; mask: SkinMask; region: Outline | null }

export const outcomesOf = (snapshot: Snapshot, mask: SkinMask): Promise<Outcomes<SkinFailure>> =>
  readOutcomes(snapshot, '"SkinMeasurement" WHERE mask = $3::text::"SkinMask" AND version = $4', [
    mask,
    SKIN_METHOD_VERSION,
  ])

/** One for each hash; undefined where today's method has not been tried. */
export async function measurementsOf(
  { platform, dataset }: Snapshot,
  mask: SkinMask,
  hashes: readonly string[],
): Promise<(Measurement | undefined)[]> {
  const where = { datasetId: dataset.id, mask, version: SKIN_METHOD_VERSION, hash: { in: [...hashes] } }
  const rows = (await platform.prisma.skinMeasurement.findMany({ where })) as unknown as Measurement[]
  const byHash = new Map(rows.map((row) => [row.hash, row]))
  return hashes.map((hash) => byHash.get(hash))
}

/** Of the image at this position. The images of one request are read together. */
export async function measurementOf(
  snapshot: Snapshot,
  mask: SkinMask,
  position: number,
): Promise<Measurement | undefined> {
  const load = (hashes: readonly string[]): Promise<(Measurement | undefined)[]> =>
    measurementsOf(snapshot, mask, hashes)
  const hash = (await photoHashes(snapshot))[position]!
  return snapshot.once(`skin ${mask}`, () => new DataLoader(load, { maxBatchSize: 250 })).load(hash)
}

export async function measureOriginal(
  { blobs }: Platform,
  photo: StoredPhoto,
  mask: SkinMask | Outline,
): Promise<PhotoMeasurement> {
  const key = originalBlob(photo)
  if (await blobs.has(key))
    return blobs.withFile(key, (path) => runInWorker({ name: 'measurePhoto', args: [path, mask] }))
  const result: SkinResult = { version: SKIN_METHOD_VERSION, failure: 'UNREADABLE', reason: MISSING_FILE }
  return { result, device: null, time: null }
}

/** Unless it `redraws`, it leaves a row whose region is another: a curator drew that while the photo was being measured. */
export async function keepMeasurement(
  { database }: Platform,
  datasetId: number,
  { hash, mask, region, result, device, time }: Measurement,
  { redraws = false } = {},
): Promise<void> {
  await database.sql(
    `INSERT INTO "SkinMeasurement" AS kept ("datasetId", mask, hash, version, region, failure, result, device, time)
     VALUES ($1, $2::text::"SkinMask", $3, $4, $5::text::jsonb, $6, $7::text::jsonb, $8, $9::text::timestamp)
     ON CONFLICT ("datasetId", mask, hash) DO UPDATE SET
       version = excluded.version, region = excluded.region, failure = excluded.failure, result = excluded.result,
       device = excluded.device, time = excluded.time
     WHERE $10 OR kept.region IS NOT DISTINCT FROM excluded.region`,
    [
      datasetId,
      mask,
      hash,
      result.version,
      region && JSON.stringify(region),
      result.failure,
      JSON.stringify(result),
      device,
      time?.toISOString() ?? null,
      redraws,
    ],
  )
}
