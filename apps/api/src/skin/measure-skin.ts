import type { Outline, SkinMask } from '@tonemark/vision'
import pMap from 'p-map'
import type { Snapshot } from '../analysis/snapshot.ts'
import { WORKER_THREADS } from '../analysis/workload.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import { nameRule, validate } from '../platform/validate.ts'
import type { NewReadingSet } from '../readings/new-reading.ts'
import { setToJoin } from '../readings/plan-readings.ts'
import { type ConditionAttributes, conditionReader } from './conditions.ts'
import { keepMeasurement, measureOriginal, outcomesOf, photoHashes } from './measurements.ts'
import { pixelSet } from './pixel-sets.ts'
import { asPublisher, latestSnapshot, publishSkin } from './publish-skin.ts'
import { type Tally, tallyOf } from './tally.ts'

export interface SkinRequest extends ConditionAttributes {
  mask: SkinMask
  name?: string | null
}

export interface SkinOutcome {
  set: string
  /** Files that this run opened. */
  opened: number
  changed: boolean
  tally: Tally
  warnings: string[]
}

/** Refuses now what would otherwise fail only after every photo was measured. */
export async function checkSkinRequest(snapshot: Snapshot, request: SkinRequest): Promise<NewReadingSet> {
  const set = pixelSet(request.mask, validate(nameRule.nullish(), request.name, 'name'))
  await setToJoin(snapshot, set)
  await conditionReader(snapshot, request)
  if ((await snapshot.hasPixels()).includes(1)) return set
  throw new Refusal('BAD_INPUT', 'The dataset has no photos. Import images first.', { field: 'dataset' })
}

async function measureOne({ platform }: RunningJob, datasetId: number, mask: SkinMask, hash: string): Promise<void> {
  const where = { datasetId_mask_hash: { datasetId, mask, hash } }
  const earlier = await platform.prisma.skinMeasurement.findUnique({ where, select: { region: true } })
  const region = (earlier?.region ?? null) as Outline | null
  const measured = await measureOriginal(platform, { datasetId, hash }, region ?? mask)
  await giveWay()
  await keepMeasurement(platform, datasetId, { ...measured, hash, mask, region })
}

/** Gives how many files it opened. */
async function measurePending(job: RunningJob, snapshot: Snapshot, mask: SkinMask): Promise<number> {
  const outcomes = await outcomesOf(snapshot, mask)
  const hashes = [...new Set(await photoHashes(snapshot))].filter(Boolean)
  // An unreadable file is tried again, since it may have been restored.
  const pending = hashes.filter((hash) => !outcomes.has(hash) || outcomes.get(hash) === 'UNREADABLE')
  let done = hashes.length - pending.length
  const running = new Set<Promise<void>>()
  async function measure(hash: string): Promise<void> {
    job.report('Measuring photos', done / hashes.length)
    const work = measureOne(job, snapshot.dataset.id, mask, hash)
    running.add(work)
    await work.finally(() => running.delete(work))
    done++
  }
  // One photo waits, so that no thread idles. More would keep analyses waiting for the same threads.
  await pMap(pending, measure, { concurrency: WORKER_THREADS + 1 }).finally(() => Promise.allSettled(running))
  return pending.length
}

export const measureSkinJob: JobKind<SkinRequest> = {
  name: 'measure-skin',
  async run(job, request): Promise<SkinOutcome> {
    const { mask } = request
    const first = await latestSnapshot(job)
    const set = await checkSkinRequest(first, request)
    const opened = await measurePending(job, first, mask)
    return asPublisher(job, first.dataset.id, async (snapshot) => {
      const positions = (await photoHashes(snapshot)).flatMap((hash, position) => (hash ? position : []))
      const conditions = await conditionReader(snapshot, request)
      const title = `Measured skin colour into ${set.name}`
      const { changed, warnings } = await publishSkin(job, snapshot, {
        mask,
        set,
        positions,
        conditions: conditions.read,
        title,
      })
      const tally = await tallyOf(snapshot, mask)
      return { set: set.name, opened, changed, tally, warnings: [...conditions.warnings, ...warnings] }
    })
  },
}
