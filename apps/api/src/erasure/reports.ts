import type { Prisma } from '../generated/prisma/client.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import type { FrozenInput } from '../reports/document.ts'
import { reportBlobs } from '../reports/frozen-inputs.ts'
import type { Target } from './belongings.ts'
import { differ, mapStrings, type Mentions } from './mentions.ts'
import { StoredInput } from './report-inputs.ts'
import { amendTexts } from './report-texts.ts'

interface Affected {
  id: string
  /** For each input, its table if that has rows of the subject's. */
  tables: (StoredInput | null)[]
}

/** The reports with rows of the subject's, or with a key in their words, as a title or a group's name may have. */
export async function* reportsWith(platform: Platform, target: Target, mentions: Mentions): AsyncGenerator<Affected> {
  const { prisma, blobs } = platform
  const { datasetId } = target
  for (const { id } of await prisma.report.findMany({ where: { datasetId }, select: { id: true } })) {
    const report = await prisma.report.findUnique({ where: { id }, select: { inputs: true, json: true } })
    if (!report) continue
    const tables: Affected['tables'] = []
    for (const input of report.inputs as unknown as FrozenInput[]) {
      const table = new StoredInput(blobs, reportBlobs(datasetId, id), input, target)
      tables.push((await table.holdsSubject()) ? table : null)
    }
    const document: unknown = JSON.parse(report.json)
    if (tables.some(Boolean) || differ(document, mapStrings(document, mentions.outOfText))) yield { id, tables }
    await giveWay()
  }
}

async function redact(platform: Platform, target: Target, mentions: Mentions, { id, tables }: Affected): Promise<void> {
  const { prisma, blobs } = platform
  const report = await prisma.report.findUnique({ where: { id } })
  if (!report) return
  const before = report.inputs as unknown as FrozenInput[]
  const after: FrozenInput[] = []
  for (const [at, input] of before.entries()) {
    after.push(mapStrings((await tables[at]?.storeRedacted()) ?? input, mentions.outOfText))
  }
  const at = new Date()
  const data = {
    ...amendTexts(report, { before, after, at, isMarked: report.redactedAt !== null }, mentions),
    title: mentions.outOfText(report.title),
    sections: mapStrings(report.sections, mentions.outOfText) as Prisma.InputJsonArray,
    inputs: after.map((input) => ({ ...input })),
    redactedAt: at,
  }
  await giveWay()
  const { count } = await prisma.report.updateMany({ where: { id }, data })
  // It was deleted meanwhile, perhaps before the new tables were stored.
  if (count === 0) await blobs.remove(reportBlobs(target.datasetId, id))
}

/** The tables that redacted ones have replaced, now or before a kill. */
async function removeReplacedInputs({ prisma, blobs }: Platform, datasetId: number): Promise<void> {
  const where = { datasetId, redactedAt: { not: null } }
  for (const { id, inputs } of await prisma.report.findMany({ where, select: { id: true, inputs: true } })) {
    const folder = reportBlobs(datasetId, id)
    const current = (inputs as unknown as FrozenInput[]).map(({ sha256 }) => `${folder}/${sha256}`)
    const replaced: string[] = []
    for await (const { key } of blobs.list(folder)) if (!current.includes(key)) replaced.push(key)
    for (const key of replaced) await blobs.remove(key)
  }
}

export async function eraseFromReports(platform: Platform, target: Target, mentions: Mentions): Promise<void> {
  for await (const report of reportsWith(platform, target, mentions)) await redact(platform, target, mentions, report)
  await removeReplacedInputs(platform, target.datasetId)
}
