import type { EyeEdits, Framing } from '@tonemark/vision'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { positionsOfPhotos, requirePhotos } from '../../images/photos.ts'
import { type ConditionAttributes, conditionReader } from '../../measuring/conditions.ts'
import { measurePending } from '../../measuring/measure-pending.ts'
import { type Tally, tallyOf } from '../../measuring/outcomes.ts'
import { asPublisher, latestSnapshot } from '../../measuring/publish.ts'
import { giveWay } from '../../platform/give-way.ts'
import type { JobKind, RunningJob } from '../../platform/jobs/job-kind.ts'
import { nameRule, validate } from '../../platform/validate.ts'
import type { NewReadingSet } from '../../readings/new-reading.ts'
import { setToJoin } from '../../readings/plan-readings.ts'
import { extractOriginal, type IrisFailure, irisOutcomes, keepExtraction } from './extractions.ts'
import { irisSet } from './iris-sets.ts'
import { publishIrises } from './publish-irises.ts'

export interface IrisRequest extends ConditionAttributes {
  framing: Framing
  name?: string | null
}

export interface IrisOutcome {
  set: string
  /** Files that this run opened. */
  opened: number
  changed: boolean
  tally: Tally<IrisFailure>
  warnings: string[]
}

/** Refuses now what would otherwise fail only after every photo was opened. */
export async function checkIrisRequest(snapshot: Snapshot, request: IrisRequest): Promise<NewReadingSet> {
  const set = irisSet(validate(nameRule.nullish(), request.name, 'name'))
  await setToJoin(snapshot, set)
  await conditionReader(snapshot, request)
  await requirePhotos(snapshot)
  return set
}

async function extractOne({ platform }: RunningJob, datasetId: number, framing: Framing, hash: string): Promise<void> {
  const where = { datasetId_hash: { datasetId, hash } }
  const earlier = await platform.prisma.irisMeasurement.findUnique({ where, select: { edits: true } })
  const extraction = await extractOriginal(platform, { datasetId, hash }, framing, (earlier?.edits ?? {}) as EyeEdits)
  await giveWay()
  await keepExtraction(platform, datasetId, extraction)
}

export const measureIrisJob: JobKind<IrisRequest> = {
  name: 'measure-iris',
  async run(job, request): Promise<IrisOutcome> {
    const first = await latestSnapshot(job)
    const [set, datasetId] = [await checkIrisRequest(first, request), first.dataset.id]
    const opened = await measurePending(job, first, await irisOutcomes(first, request.framing), (hash) =>
      extractOne(job, datasetId, request.framing, hash),
    )
    return asPublisher(job, datasetId, async (snapshot) => {
      const [positions, { read, warnings }] = [
        await positionsOfPhotos(snapshot),
        await conditionReader(snapshot, request),
      ]
      const title = `Measured iris colour into ${set.name}`
      const published = await publishIrises(job, snapshot, { set, positions, conditions: read, title })
      const tally = await tallyOf(snapshot, await irisOutcomes(snapshot))
      return {
        set: set.name,
        opened,
        changed: published.changed,
        tally,
        warnings: [...warnings, ...published.warnings],
      }
    })
  },
}
