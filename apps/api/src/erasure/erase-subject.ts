import { type OpenDataset, openDataset } from '../datasets/datasets.ts'
import type { Job } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import type { Platform } from '../platform/platform.ts'
import { type Belongings, belongingsOf, type Target } from './belongings.ts'
import { experimentsDrawingFrom } from './experiments.ts'
import { finishErasure } from './finish-erasures.ts'
import { ERASE_SUBJECT, requireNoLongJob } from './other-jobs.ts'

/** A subject whose erasure was interrupted is still found, though their row may be gone. */
export async function openTarget(
  { snapshot, id: datasetId, revision }: OpenDataset,
  subjectKey: string,
): Promise<Target> {
  const { prisma } = snapshot.platform
  const subject = await prisma.subject.findFirst({ where: { datasetId, key: subjectKey, revision: { lte: revision } } })
  const begun = await prisma.erasure.findFirst({ where: { datasetId, subjectKey, subjectId: subject?.id } })
  const subjectId = subject?.id ?? begun?.subjectId
  if (!subjectId) throw new Refusal('NOT_FOUND', `The dataset has no subject "${subjectKey}".`, { field: 'subject' })
  const belongings = (begun?.belongings as Belongings | null) ?? (await belongingsOf(snapshot, { id: subjectId }))
  return { ...belongings, datasetId, subjectId, subjectKey }
}

/** The datasets whose jobs an erasure holds up, once none of them has a long one running. */
async function clearedDatasets(platform: Platform, datasetId: number): Promise<number[]> {
  const pooling = (await experimentsDrawingFrom(platform, datasetId)).map((experiment) => experiment.datasetId)
  const holdsUp = [...new Set([datasetId, ...pooling])]
  await requireNoLongJob(platform, datasetId, holdsUp)
  return holdsUp
}

/** From here on there is no way back. */
async function begin(job: RunningJob, datasetId: number, subjectId: number): Promise<void> {
  const { platform, viewer } = job
  const subject = await platform.prisma.subject.findFirst({ where: { id: subjectId, datasetId } })
  if (!subject) return
  const holdsUp = await clearedDatasets(platform, datasetId)
  job.report('Waiting for another erasure')
  const data = { subjectId, datasetId, subjectKey: subject.key, holdsUp, author: viewer.name }
  await platform.prisma.erasure.createMany({ data, skipDuplicates: true })
}

/** Its input names the subject only by their row, and is emptied when the erasure ends. */
export const eraseSubjectJob: JobKind<{ subjectId?: number }> = {
  name: ERASE_SUBJECT,
  async run(job, { subjectId }) {
    const { platform } = job
    const { id: datasetId } = await openDataset(platform, job.viewer, job.datasetSlug, 'MANAGE')
    if (subjectId === undefined) return {}
    await begin(job, datasetId, subjectId)
    await finishErasure(platform, { datasetId, subjectId }, async (stage) => {
      // It stops for a server that shuts down, but not for whoever cancels it: half a subject is of no use to anyone.
      const where = { id: job.id, cancelRequested: true }
      const isCancelled = job.signal.aborted && (await platform.prisma.job.count({ where })) > 0
      if (!isCancelled) job.report(stage)
    })
    return {}
  },
}

export async function startErasure(
  { platform, viewer, jobs }: SignedInContext,
  dataset: OpenDataset,
  subjectKey: string,
): Promise<Job> {
  const { subjectId } = await openTarget(dataset, subjectKey)
  await clearedDatasets(platform, dataset.id)
  return jobs.start(eraseSubjectJob, { title: 'Erase a subject', viewer, dataset, input: { subjectId } })
}
