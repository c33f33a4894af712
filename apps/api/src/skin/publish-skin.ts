import type { SkinMask } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { findDatasets } from '../datasets/datasets.ts'
import { requirePermission } from '../platform/auth/permissions.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { NewReading, NewReadingSet } from '../readings/new-reading.ts'
import { findReadingSet, readingsOf } from '../readings/reading-sets.ts'
import { storeReadings } from '../readings/store-readings.ts'
import { stageWithdrawal } from '../readings/withdraw-readings.ts'
import { asWriter } from '../revisions/draft.ts'
import { count } from '../tables/limits.ts'
import type { ConditionReader } from './conditions.ts'
import { measurementsOf, photoHashes } from './measurements.ts'

export interface Publication {
  mask: SkinMask
  set: NewReadingSet
  /** Of the images, in the snapshot. */
  positions: number[]
  conditions: ConditionReader['read']
  title: string
}

const ROWS_A_BATCH = 250

/** The job's dataset as it is now, if the job's maker may still curate it. */
export async function latestSnapshot({ platform, viewer, datasetSlug }: RunningJob): Promise<Snapshot> {
  const [dataset] = await findDatasets(platform, viewer, { slug: datasetSlug })
  if (!dataset) throw new Refusal('NOT_FOUND', 'The dataset has been deleted.')
  requirePermission(dataset.role, 'CURATE')
  return dataset.snapshot
}

/** Publishers take turns, so that a job cannot put back a colour that it read before a region was drawn. */
export const asPublisher = <T>(
  job: RunningJob,
  datasetId: number,
  body: (latest: Snapshot) => Promise<T>,
): Promise<T> => job.platform.database.withLock(`skin ${datasetId}`, async () => body(await latestSnapshot(job)))

/** An image whose photo was replaced by one that cannot be measured must not keep the old photo's colour. */
async function withdrawFailed(
  job: RunningJob,
  snapshot: Snapshot,
  name: string,
  failed: Set<number>,
): Promise<boolean> {
  const set = await findReadingSet(snapshot, name)
  if (!set) return false
  const { number, image } = await readingsOf(snapshot, set)
  const numbers = [...number.filter((_, at) => failed.has(image[at]!))]
  if (numbers.length === 0) return false
  await asWriter(job.platform, snapshot.dataset.id, async (_, open) => {
    const draft = await open()
    await stageWithdrawal(draft, set.id, numbers)
    const summary = `Withdrew from ${name} the readings of photos that can no longer be measured: ${count(numbers.length)}`
    await draft.publish({ summary, author: job.viewer.name })
  })
  return true
}

/** Brings a reading set in line with what is kept of these images' photos. Call it within `asPublisher`. */
export async function publishSkin(
  job: RunningJob,
  snapshot: Snapshot,
  { mask, set, positions, conditions, title }: Publication,
): Promise<{ changed: boolean; warnings: string[] }> {
  const [hashes, { keys }] = [await photoHashes(snapshot), await snapshot.units('IMAGE')]
  const readings: NewReading[] = []
  const failed = new Set<number>()
  for await (const [batch, offset] of inBatches(positions, ROWS_A_BATCH)) {
    job.report('Collecting colours', offset / positions.length)
    const measurements = await measurementsOf(
      snapshot,
      mask,
      batch.map((position) => hashes[position]!),
    )
    measurements.forEach((measurement, at) => {
      const position = batch[at]!
      if (!measurement) return
      if (measurement.result.failure) return void failed.add(position)
      const { lab, background, clipped } = measurement.result
      readings.push({
        image: keys[position],
        ...lab,
        background,
        clipping: clipped,
        ...conditions(position, measurement),
      })
    })
  }
  const withdrew = await withdrawFailed(job, snapshot, set.name, failed)
  if (readings.length === 0) return { changed: withdrew, warnings: [] }
  const { changed, warnings } = await storeReadings(job, { set, readings, title }, { dryRun: false, replace: true })
  return { changed: changed || withdrew, warnings }
}
