import { openDataset } from '../datasets/datasets.ts'
import { Refusal } from '../platform/errors.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import type { Platform } from '../platform/platform.ts'
import { nameRule, validate } from '../platform/validate.ts'
import { composeReport, type ReportRequest } from './compose.ts'
import { reportBlobs } from './frozen-inputs.ts'
import { SAVE_REPORT } from './job-name.ts'
import { REPORT_LIMITS, tooLarge } from './limits.ts'
import { KIND_NAMES, type ReportSectionInput } from './section-kinds.ts'

export function readRequest(title: string, sections: ReportSectionInput[]): ReportRequest {
  if (sections.length === 0 || sections.length > REPORT_LIMITS.sections) {
    const code = sections.length === 0 ? 'BAD_INPUT' : 'LIMIT_EXCEEDED'
    throw new Refusal(code, `A report has 1 to ${REPORT_LIMITS.sections} sections.`, { field: 'sections' })
  }
  return {
    title: validate(nameRule, title, 'title'),
    sections: sections.map((section, at) => {
      const [kind, ...more] = KIND_NAMES.filter((name) => section[name] != null)
      // As a job stores it: plain data, without the fields that were left out.
      if (kind && more.length === 0) return { kind, input: JSON.parse(JSON.stringify(section[kind])) }
      const message = `Section ${at + 1} must have exactly one of ${KIND_NAMES.join(', ')}.`
      throw new Refusal('BAD_INPUT', message, { field: `sections.${at}` })
    }),
  }
}

export async function requireRoom({ prisma }: Platform, datasetId: number): Promise<void> {
  if ((await prisma.report.count({ where: { datasetId } })) < REPORT_LIMITS.perDataset) return
  const message = `A dataset holds at most ${REPORT_LIMITS.perDataset} reports. An owner can delete some.`
  throw new Refusal('LIMIT_EXCEEDED', message)
}

/** All three formats are rendered now and stored as text, so that no later release can change how a report reads. */
export async function saveReport(job: RunningJob, id: string, request: ReportRequest): Promise<void> {
  const { platform, viewer, datasetSlug } = job
  const { prisma, blobs, database } = platform
  const { snapshot, id: datasetId, revision } = await openDataset(platform, viewer, datasetSlug, 'READ')
  // A job that runs again after a crash finds its own work, whole or in part.
  await database.withLock(`report ${id}`, async () => {
    const isSaved = async (): Promise<boolean> => (await prisma.report.count({ where: { id } })) > 0
    if (await isSaved()) return
    await blobs.remove(reportBlobs(datasetId, id))
    try {
      const { document, outline } = await composeReport(job, snapshot, id, request)
      job.report('Drawing the charts')
      const { render } = await import('./formats/render.ts')
      const texts = {
        ...(await render(outline, REPORT_LIMITS.megabytes * 1e6)),
        json: `${JSON.stringify(document, null, 2)}\n`,
      }
      if (Object.values(texts).some((text) => Buffer.byteLength(text) > REPORT_LIMITS.megabytes * 1e6)) {
        throw tooLarge('document', REPORT_LIMITS.megabytes, 'MB')
      }
      job.report('Saving')
      const { title, formatVersion, savedAt } = document
      const sections = document.sections.map(({ kind, title }) => ({ kind, title }))
      const inputs = document.inputs.map((input) => ({ ...input }))
      const data = { id, datasetId, title, formatVersion, revision, savedAt, savedBy: viewer.name, sections, inputs }
      await database.withLock(`reports of ${datasetId}`, async () => {
        // The dataset may have been deleted, and its blobs removed, before the inputs were written.
        if ((await openDataset(platform, viewer, datasetSlug, 'READ')).id !== datasetId) {
          throw new Refusal('NOT_FOUND', 'The dataset was deleted meanwhile.')
        }
        await requireRoom(platform, datasetId)
        await prisma.report.create({ data: { ...data, ...texts }, select: { id: true } })
      })
    } catch (error) {
      if (!(await isSaved())) await blobs.remove(reportBlobs(datasetId, id))
      throw error
    }
  })
}

/** The report takes the job's id. */
export const saveReportJob: JobKind<ReportRequest> = {
  name: SAVE_REPORT,
  async run(job, request) {
    await saveReport(job, job.id, request)
    return {}
  },
}
