import { importRunsJob } from '../experiments/import-runs.ts'
import { trainExperimentJob } from '../experiments/train-experiment.ts'
import type { Dataset, Job, Prisma } from '../generated/prisma/client.ts'
import type { ErrorDescription } from '../platform/describe-error.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import { reportBlobs } from '../reports/frozen-inputs.ts'
import { SAVE_REPORT } from '../reports/job-name.ts'
import { removeUpload } from '../uploads/uploads.ts'
import { differ, mapStrings, type Mentions } from './mentions.ts'

/** The fields of results that quote keys. The others name sets and sources, which pages look up. */
const QUOTING = ['warnings', 'failedExamples']

const hasEnded = ({ state }: Job): boolean => state !== 'QUEUED' && state !== 'RUNNING'

const uploadsOf = ({ input }: Job): string[] => {
  const { upload, nonMated } = input as Record<string, unknown>
  return [upload, nonMated].filter((id) => typeof id === 'string')
}

/** Without its faults, which quote cells and do not say whose. */
function errorWithout(error: Job['error'], mentions: Mentions): Job['error'] {
  if (error === null) return null
  const { faults, message, ...rest } = error as unknown as ErrorDescription
  return { ...rest, message: mentions.outOfMessage(message), ...(faults && { faults: [] }) }
}

function rewritten(job: Job, mentions: Mentions): Pick<Job, 'title' | 'input' | 'result' | 'error'> {
  const input = mentions.outOfFilters(job.input)
  return {
    title: mentions.outOfMessage(job.title),
    input: hasEnded(job) ? mapStrings(input, mentions.outOfText) : input,
    result: mapStrings(job.result, (text, name) =>
      mentions[QUOTING.includes(name) ? 'outOfMessage' : 'outOfText'](text),
    ),
    error: errorWithout(job.error, mentions),
  }
}

/** One at a time, since an input may be a megabyte. */
async function* jobsWhere({ prisma }: Platform, where: Prisma.JobWhereInput): AsyncGenerator<Job> {
  for (const { id } of await prisma.job.findMany({ where, select: { id: true } })) {
    const job = await prisma.job.findUnique({ where: { id } })
    if (job) yield job
    await giveWay()
  }
}

/**
 * Takes keys out of a dataset's jobs, and removes the files that those left: uploads, which hold the rows as they came,
 * and the inputs of a report that was never finished. An upload that a waiting job needs stays. `pooling` are
 * the datasets whose experiments draw from this one.
 */
export async function eraseFromJobs(
  platform: Platform,
  { id, slug }: Dataset,
  pooling: number[],
  mentions: Mentions,
): Promise<void> {
  const { prisma, blobs } = platform
  const needed = new Set<string>()
  for await (const job of jobsWhere(platform, { state: { in: ['QUEUED', 'RUNNING'] } })) {
    for (const upload of uploadsOf(job)) needed.add(upload)
  }
  const scopes = [
    { datasetId: id },
    // A dry run before the first import belongs to no dataset yet.
    { datasetId: null, datasetSlug: slug },
    { datasetId: { in: pooling }, kind: { in: [trainExperimentJob.name, importRunsJob.name] } },
  ]
  for await (const job of jobsWhere(platform, { OR: scopes })) {
    for (const upload of uploadsOf(job).filter((upload) => !needed.has(upload))) {
      if (await prisma.upload.count({ where: { id: upload } })) await removeUpload(platform, upload)
    }
    if (job.kind === SAVE_REPORT && !(await prisma.report.count({ where: { id: job.id } }))) {
      await blobs.remove(reportBlobs(id, job.id))
    }
    const { title, input, result, error } = rewritten(job, mentions)
    if (!differ([title, input, result, error], [job.title, job.input, job.result, job.error])) continue
    // A job that has not ended has neither, and may be about to store its own.
    const data = { title, input: input ?? {}, result: result ?? undefined, error: error ?? undefined }
    await prisma.job.updateMany({ where: { id: job.id }, data })
  }
}
