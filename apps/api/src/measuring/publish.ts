// What is measured in photos is kept by file, outside the revisions, and published as the readings of images.
import type { Capture } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { findDatasets } from '../datasets/datasets.ts'
import { photoHashes } from '../images/photos.ts'
import { requirePermission } from '../platform/auth/permissions.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { NewReading, NewReadingSet } from '../readings/new-reading.ts'
import { findReadingSet, readingsOf } from '../readings/reading-sets.ts'
import { storeReadings } from '../readings/store-readings.ts'
import { stageWithdrawal } from '../readings/withdraw-readings.ts'
import { asWriter } from '../revisions/draft.ts'
import { count } from '../tables/limits.ts'
import type { ConditionReader } from './conditions.ts'

export interface Publication {
  set: NewReadingSet
  /** Of the images, in the snapshot. */
  positions: number[]
  conditions: ConditionReader['read']
  title: string
}

export interface Published {
  changed: boolean
  warnings: string[]
}

/** What one photo gave. It has no colour if it failed, and at most one for each side. */
export interface PhotoColours {
  exif: Capture
  colours: Omit<NewReading, 'image'>[]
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
): Promise<T> =>
  job.platform.database.withLock(`measurements ${datasetId}`, async () => body(await latestSnapshot(job)))

/** One photo is stored within its request, so nothing follows its progress. */
export const unfollowedJob = ({ platform, viewer }: SignedInContext, datasetSlug: string): RunningJob => ({
  ...{ id: '', platform, viewer, datasetSlug },
  signal: new AbortController().signal,
  report() {},
})

/** An image whose photo was replaced by one that cannot be measured must not keep the old photo's colour. */
async function withdrawLost(
  job: RunningJob,
  snapshot: Snapshot,
  name: string,
  sidesOf: Map<number, (string | undefined)[]>,
): Promise<boolean> {
  const set = await findReadingSet(snapshot, name)
  if (!set) return false
  const { number, image, side } = await readingsOf(snapshot, set)
  const isLost = (at: number): boolean => sidesOf.get(image[at]!)?.includes(side.dictionary[side.codes[at]!]) === false
  const numbers = [...number.filter((_, at) => isLost(at))]
  if (numbers.length === 0) return false
  await asWriter(job.platform, snapshot.dataset.id, async (_, open) => {
    const draft = await open()
    await stageWithdrawal(draft, set.id, numbers, { withdrawn: true, lost: true })
    const summary = `Withdrew from ${name} the readings of photos that can no longer be measured: ${count(numbers.length)}`
    await draft.publish({ summary, author: job.viewer.name })
  })
  return true
}

/**
 * Brings a reading set in line with what is kept of these images' photos. `load` gives undefined for a file that has
 * not been tried. Call it within `asPublisher`.
 */
export async function publishColours(
  job: RunningJob,
  snapshot: Snapshot,
  { set, positions, conditions, title }: Publication,
  load: (hashes: string[]) => Promise<(PhotoColours | undefined)[]>,
): Promise<Published> {
  const [hashes, { keys }] = [await photoHashes(snapshot), await snapshot.units('IMAGE')]
  const readings: NewReading[] = []
  const sidesOf = new Map<number, (string | undefined)[]>()
  for await (const [batch, offset] of inBatches(positions, ROWS_A_BATCH)) {
    job.report('Collecting colours', offset / positions.length)
    const photos = await load(batch.map((position) => hashes[position]!))
    batch.forEach((position, at) => {
      const photo = photos[at]
      if (!photo) return
      sidesOf.set(
        position,
        photo.colours.map(({ side }) => side ?? undefined),
      )
      for (const colour of photo.colours)
        readings.push({ image: keys[position], ...colour, ...conditions(position, photo.exif) })
    })
  }
  const withdrew = await withdrawLost(job, snapshot, set.name, sidesOf)
  if (readings.length === 0) return { changed: withdrew, warnings: [] }
  const { changed, warnings } = await storeReadings(job, { set, readings, title }, { dryRun: false, replace: true })
  return { changed: changed || withdrew, warnings }
}
