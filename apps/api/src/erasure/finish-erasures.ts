import { Snapshot } from '../analysis/snapshot.ts'
import type { Erasure } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import type { JobKind } from '../platform/jobs/job-kind.ts'
import type { Platform } from '../platform/platform.ts'
import { lockDataset } from '../revisions/draft.ts'
import { type Belongings, belongingsOf, imageIdsOf, type Target } from './belongings.ts'
import { eraseFromCampaigns } from './campaigns.ts'
import { eraseFromExperiments } from './experiments.ts'
import { eraseFromHistory } from './history.ts'
import { eraseFromJobs } from './jobs.ts'
import { mentionsOf } from './mentions.ts'
import { ERASE_SUBJECT, HELD_UP, waitForJobs } from './other-jobs.ts'
import { eraseFromPanels } from './panels.ts'
import { erasePhotos } from './photos.ts'
import { eraseFromReports } from './reports.ts'
import { eraseUnits } from './units.ts'

/** Told of each step before it is taken. If it throws, the erasure is left for later. */
export type OnStage = (stage: string) => Promise<void>

async function latestSnapshot(platform: Platform, id: number): Promise<Snapshot> {
  const dataset = await platform.prisma.dataset.findFirst({ where: { id, deletedAt: null } })
  if (!dataset) throw new Refusal('NOT_FOUND', 'The dataset has been deleted.')
  return new Snapshot(platform, dataset)
}

/** Found once and kept, since the rows that tell go along the way. */
async function targetOf(platform: Platform, erasure: Erasure): Promise<Target> {
  const { datasetId, subjectId, subjectKey } = erasure
  let belongings = erasure.belongings as Belongings | null
  if (!belongings) {
    belongings = await belongingsOf(await latestSnapshot(platform, datasetId), { id: subjectId })
    await platform.prisma.erasure.update({ where: { subjectId }, data: { belongings } })
  }
  return { ...belongings, datasetId, subjectId, subjectKey }
}

/** Every step does nothing the second time, so an erasure that was interrupted simply begins again. */
async function takeSteps(platform: Platform, erasure: Erasure, onStage: OnStage): Promise<void> {
  const { datasetId, holdsUp, author } = erasure
  const target = await targetOf(platform, erasure)
  const mentions = await mentionsOf(platform, target)
  await onStage('Withdrawing images from campaigns and experiments')
  await eraseFromCampaigns(platform, target, mentions)
  await eraseFromExperiments(platform, target, mentions)
  await onStage('Removing images, labels and scores')
  await eraseUnits(platform, target, author)
  // Raters and curators could add to these for as long as the images existed.
  await eraseFromCampaigns(platform, target, mentions)
  await eraseFromPanels(platform, datasetId, imageIdsOf(target))
  await eraseFromExperiments(platform, target, mentions)
  await lockDataset(platform, datasetId, async () => {
    const snapshot = await latestSnapshot(platform, datasetId)
    await onStage('Removing photos')
    await erasePhotos(snapshot, target)
    await onStage('Redacting reports')
    await eraseFromReports(platform, target, mentions)
    await onStage('Redacting the history')
    await eraseFromHistory(platform, target, mentions)
    await eraseFromJobs(platform, snapshot.dataset, holdsUp, mentions)
  })
}

/** Takes an erasure that has begun to its end, or waits for whoever is doing so. */
export function finishErasure(
  platform: Platform,
  { datasetId, subjectId }: Pick<Erasure, 'datasetId' | 'subjectId'>,
  onStage: OnStage = async () => {},
): Promise<void> {
  const { prisma, database } = platform
  return database.withLock(`erasures of ${datasetId}`, async () => {
    const erasure = await prisma.erasure.findUnique({ where: { subjectId } })
    if (!erasure) return
    await waitForJobs(platform, erasure.holdsUp, () => onStage('Waiting for other jobs'))
    // Whoever draws on a photo publishes under this lock, and without a job.
    await database.withLock(`measurements ${datasetId}`, () => takeSteps(platform, erasure, onStage))
    await prisma.$transaction([
      prisma.job.updateMany({ where: { kind: ERASE_SUBJECT, input: { equals: { subjectId } } }, data: { input: {} } }),
      prisma.erasure.deleteMany({ where: { subjectId } }),
    ])
  })
}

const pending = (
  { prisma }: Platform,
  holdsUp?: { has: number },
): Promise<Pick<Erasure, 'datasetId' | 'subjectId'>[]> =>
  prisma.erasure.findMany({
    where: { holdsUp, dataset: { deletedAt: null } },
    select: { datasetId: true, subjectId: true },
  })

/** Finishes the erasures whose jobs have given up. */
export async function finishErasures(platform: Platform): Promise<void> {
  for (const erasure of await pending(platform)) {
    const where = { kind: ERASE_SUBJECT, datasetId: erasure.datasetId }
    if (await platform.prisma.job.count({ where: { ...where, state: { in: ['QUEUED', 'RUNNING'] } } })) continue
    await finishErasure(platform, erasure)
  }
}

/** Makes a job begin only once its dataset has no erasure under way. It finishes one itself, rather than hold a worker idle. */
export const afterErasures = (kind: JobKind): JobKind => ({
  ...kind,
  async run(job, input) {
    const { id, platform, signal } = job
    const setStage = (stage: string | null): Promise<unknown> =>
      platform.prisma.job.updateMany({ where: { id }, data: { stage } })
    const row = await platform.prisma.job.findUnique({ where: { id }, select: { datasetId: true, stage: true } })
    // An attempt that was killed while it waited has left the stage behind.
    if (row?.stage === HELD_UP) await setStage(null)
    while (row?.datasetId) {
      const [erasure] = await pending(platform, { has: row.datasetId })
      if (!erasure) break
      await setStage(HELD_UP)
      await finishErasure(platform, erasure, async () => signal.throwIfAborted())
      await setStage(null)
    }
    return kind.run(job, input)
  },
})
