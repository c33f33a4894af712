import type { Outline, SkinFailure, SkinMask } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { positionsOfPhotos, requirePhotos } from '../images/photos.ts'
import { type ConditionAttributes, conditionReader } from '../measuring/conditions.ts'
import { measurePending } from '../measuring/measure-pending.ts'
import { type Tally, tallyOf } from '../measuring/outcomes.ts'
import { asPublisher, latestSnapshot } from '../measuring/publish.ts'
import { giveWay } from '../platform/give-way.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import { nameRule, validate } from '../platform/validate.ts'
import type { NewReadingSet } from '../readings/new-reading.ts'
import { setToJoin } from '../readings/plan-readings.ts'
import { keepMeasurement, measureOriginal, outcomesOf } from './measurements.ts'
import { pixelSet } from './pixel-sets.ts'
import { publishSkin } from './publish-skin.ts'

export interface SkinRequest extends ConditionAttributes {
  mask: SkinMask
  name?: string | null
}

export interface SkinOutcome {
  set: string
  /** Files that this run opened. */
  opened: number
  changed: boolean
  tally: Tally<SkinFailure>
  warnings: string[]
}

/** Refuses now what would otherwise fail only after every photo was measured. */
export async function checkSkinRequest(snapshot: Snapshot, request: SkinRequest): Promise<NewReadingSet> {
  const set = pixelSet(request.mask, validate(nameRule.nullish(), request.name, 'name'))
  await setToJoin(snapshot, set)
  await conditionReader(snapshot, request)
  await requirePhotos(snapshot)
  return set
}

async function measureOne({ platform }: RunningJob, datasetId: number, mask: SkinMask, hash: string): Promise<void> {
  const where = { datasetId_mask_hash: { datasetId, mask, hash } }
  const earlier = await platform.prisma.skinMeasurement.findUnique({ where, select: { region: true } })
  const region = (earlier?.region ?? null) as Outline | null
  const measured = await measureOriginal(platform, { datasetId, hash }, region ?? mask)
  await giveWay()
  await keepMeasurement(platform, datasetId, { ...measured, hash, mask, region })
}

export const measureSkinJob: JobKind<SkinRequest> = {
  name: 'measure-skin',
  async run(job, request): Promise<SkinOutcome> {
    const { mask } = request
    const first = await latestSnapshot(job)
    const set = await checkSkinRequest(first, request)
    const opened = await measurePending(job, first, await outcomesOf(first, mask), (hash) =>
      measureOne(job, first.dataset.id, mask, hash),
    )
    return asPublisher(job, first.dataset.id, async (snapshot) => {
      const positions = await positionsOfPhotos(snapshot)
      const conditions = await conditionReader(snapshot, request)
      const title = `Measured skin colour into ${set.name}`
      const { changed, warnings } = await publishSkin(job, snapshot, {
        mask,
        set,
        positions,
        conditions: conditions.read,
        title,
      })
      const tally = await tallyOf(snapshot, await outcomesOf(snapshot, mask))
      return { set: set.name, opened, changed, tally, warnings: [...conditions.warnings, ...warnings] }
    })
  },
}
