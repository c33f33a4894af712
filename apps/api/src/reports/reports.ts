import type { Dataset, Report as ReportRow } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import { type Connection, type PageArgs, pageOf } from '../platform/graphql/connection.ts'
import type { Platform } from '../platform/platform.ts'
import { reportBlobs } from './frozen-inputs.ts'

const TEXTS = { html: true, markdown: true, json: true } as const

/** A report without its three texts. */
export type Report = Omit<ReportRow, keyof typeof TEXTS>

type Owner = Pick<Dataset, 'id'>

export const findReport = ({ prisma }: Platform, dataset: Owner, id: string): Promise<Report | null> =>
  prisma.report.findFirst({ where: { id, datasetId: dataset.id }, omit: TEXTS })

export const noSuchReport = (): Refusal => new Refusal('NOT_FOUND', 'The dataset has no such report.', { field: 'id' })

export function reportPage({ prisma }: Platform, dataset: Owner, page: PageArgs): Promise<Connection<Report>> {
  const where = { datasetId: dataset.id }
  return pageOf<Report>(page, {
    count: () => prisma.report.count({ where }),
    fetch: (take, after) =>
      prisma.report.findMany({
        where,
        omit: TEXTS,
        orderBy: [{ savedAt: 'desc' }, { id: 'asc' }],
        take,
        ...(after && { cursor: { id: after }, skip: 1 }),
      }),
    cursorOf: ({ id }) => id,
  })
}

/** The inputs go first, so that a kill in between leaves a report that can be deleted again, and no stray labels. */
export async function deleteReport(platform: Platform, dataset: Owner, id: string): Promise<void> {
  const report = await findReport(platform, dataset, id)
  if (!report) throw noSuchReport()
  await platform.blobs.remove(reportBlobs(dataset.id, report.id))
  await platform.prisma.report.deleteMany({ where: { id: report.id } })
}
