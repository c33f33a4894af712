import { findDatasets } from '../datasets/datasets.ts'
import { type Job, Prisma } from '../generated/prisma/client.ts'
import { PERMISSIONS } from '../platform/auth/permissions.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SAVE_REPORT } from '../reports/job-name.ts'

/**
 * A job's faults quote data, so it is for the dataset's curators; before there is a dataset, for its maker. An analyst
 * follows the reports that they save.
 */
export async function findJob({ platform, viewer }: SignedInContext, id: string): Promise<Job | null> {
  const job = await platform.prisma.job.findUnique({ where: { id } })
  if (!job || viewer.administrator) return job
  if (job.datasetId === null) return job.userId === viewer.userId ? job : null
  const [dataset] = await findDatasets(platform, viewer, { id: job.datasetId })
  const needed = job.kind === SAVE_REPORT && job.userId === viewer.userId ? 'READ' : 'CURATE'
  return dataset && PERMISSIONS[dataset.role].includes(needed) ? job : null
}

async function openJob(context: SignedInContext, id: string): Promise<Job> {
  const job = await findJob(context, id)
  if (!job) throw new Refusal('NOT_FOUND', 'You have no such job.', { field: 'id' })
  return job
}

/** A running job stops at its next step. One that has ended stays as it is. */
export async function cancelJob(context: SignedInContext, id: string): Promise<Job> {
  const { job } = context.platform.prisma
  await openJob(context, id)
  await job.updateMany({ where: { id, state: 'QUEUED' }, data: { state: 'CANCELLED', finishedAt: new Date() } })
  await job.updateMany({ where: { id, state: 'RUNNING' }, data: { cancelRequested: true } })
  return openJob(context, id)
}

/** It runs again with the rights of whoever retries it. */
export async function retryJob(context: SignedInContext, id: string): Promise<Job> {
  await openJob(context, id)
  const [job] = await context.platform.prisma.job.updateManyAndReturn({
    where: { id, state: { in: ['FAILED', 'CANCELLED'] } },
    data: {
      state: 'QUEUED',
      userId: context.viewer.userId,
      attempts: 0,
      cancelRequested: false,
      error: Prisma.DbNull,
      finishedAt: null,
    },
  })
  if (!job) throw new Refusal('CONFLICT', 'Only a job that failed or was cancelled can be retried.', { field: 'id' })
  await context.jobs.deliver(job)
  return job
}
