// What a dataset remembers of how its data came: revisions, and the names of imported files.
import { BATCH_ROWS } from '../platform/database/batches.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import type { Target } from './belongings.ts'
import { differ, ERASED, type Mentions } from './mentions.ts'

const WITH_FILE_NAMES = ['LabelSource', 'Panel', 'PredictionSet', 'ReadingSet', 'ScoreSet']

// Where a summary names a subject or an image: for readings that were typed in, and for what was drawn on a photo.
const ENTERED = /(?<=^Entered readings of ).*/s
const DRAWN = /(?<=^(?:Drew|Removed) .*? (?:of skin|of an iris) on ).*(?=: [^:]*$)/s

/** Its counts may equal a key, so a key that is just a number is replaced only where a key stands. */
function summaryWithout(summary: string, { subjectKey }: Target, mentions: Mentions): string {
  return mentions.outOfText(
    summary
      .replace(ENTERED, (rest) =>
        rest.startsWith(`${subjectKey} in `) ? ERASED + rest.slice(subjectKey.length) : rest,
      )
      .replace(DRAWN, (key) => (mentions.imageKeys.has(key) ? ERASED : key)),
  )
}

async function eraseFromRevisions({ prisma }: Platform, target: Target, mentions: Mentions): Promise<void> {
  const { datasetId } = target
  const hashes = new Set<string | null>(target.hashes)
  for (let after = 0; ; await giveWay()) {
    const where = { datasetId, number: { gt: after } }
    const revisions = await prisma.revision.findMany({ where, orderBy: { number: 'asc' }, take: BATCH_ROWS })
    for (const { number, summary, fileName, fileHash } of revisions) {
      const data = {
        summary: summaryWithout(summary, target, mentions),
        fileName: fileName && mentions.outOfMessage(fileName),
        // The file may have been one photo.
        fileHash: hashes.has(fileHash) ? null : fileHash,
      }
      if (!differ(data, { summary, fileName, fileHash })) continue
      await prisma.revision.updateMany({ where: { datasetId, number }, data })
      await giveWay()
    }
    if (revisions.length < BATCH_ROWS) return
    after = revisions.at(-1)!.number
  }
}

export async function eraseFromHistory(platform: Platform, target: Target, mentions: Mentions): Promise<void> {
  const { sql } = platform.database
  await eraseFromRevisions(platform, target, mentions)
  for (const table of WITH_FILE_NAMES) {
    const named = `SELECT id, "fileName" FROM "${table}" WHERE "datasetId" = $1 AND "fileName" IS NOT NULL`
    for (const { id, fileName } of await sql<{ id: number; fileName: string }>(named, [target.datasetId])) {
      const without = mentions.outOfMessage(fileName)
      if (without !== fileName) await sql(`UPDATE "${table}" SET "fileName" = $2 WHERE id = $1`, [id, without])
    }
    await giveWay()
  }
}
