import { existsSync } from 'node:fs'
import { Command } from 'commander'
import type { ArchiveSummary } from '../../backups/read-archive.ts'
import { readConfig } from '../../platform/config.ts'
import { Refusal } from '../../platform/errors.ts'
import { counted } from '../../platform/wording.ts'
import { withClient } from '../connect.ts'
import { writeWhole } from '../write-output.ts'

const checkArchive = async (file: string): Promise<ArchiveSummary> =>
  (await import('../../backups/read-archive.ts')).checkArchive(file)

/** The archive is sound either way, but whoever scheduled the command must hear of lost files. */
function report(done: string, { rows, blobs, createdAt, lost }: ArchiveSummary): void {
  console.log(`${done} ${counted(rows, 'row')} and ${counted(blobs, 'file')}, as of ${createdAt}.`)
  if (lost.count === 0) return
  for (const key of lost.first) console.error(JSON.stringify(key))
  const message = `The backup lacks ${counted(lost.count, 'file')}: missing or damaged in the store, or deleted while it was made.`
  throw new Refusal('CONFLICT', message)
}

/** A wrong setting gives an archive that is sound but empty, or without photos. Neither replaces an older one. */
async function backUp(file: string): Promise<void> {
  let summary: ArchiveSummary | undefined
  let name = file
  async function check(draft: string): Promise<string> {
    summary = await checkArchive(draft)
    if (summary.rows === 0) throw new Error('the database is empty. Check TONEMARK_DATA or DATABASE_URL.')
    if (summary.lost.count > 0 && existsSync(file)) name = `${file}.incomplete`
    return name
  }
  await withClient(async (client) => {
    const { body } = await client.fetch('/backup', { method: 'POST' })
    await writeWhole(file, body!, { mode: 0o600, check })
  })
  report(name === file ? 'Saved' : `Kept ${file} as it was. ${name} holds`, summary!)
}

async function restore(file: string, { check }: { check?: boolean }): Promise<void> {
  if (check) return report('The backup is whole. It holds', await checkArchive(file))
  if (process.env.TONEMARK_URL) {
    throw new Refusal(
      'BAD_INPUT',
      'A restore does not go through a server. Unset TONEMARK_URL, and run it beside the database.',
    )
  }
  const { restoreArchive } = await import('../../backups/restore.ts')
  report('Restored and checked', await restoreArchive(readConfig(), file))
}

export const backupCommand = new Command('backup')
  .description('write all datasets, photos and accounts to one archive, while people go on working')
  .argument('<file>', 'the tar file to write')
  .action(backUp)

export const restoreCommand = new Command('restore')
  .description('load a backup into a new data folder, or a new PostgreSQL database')
  .argument('<file>', 'what `tonemark backup` wrote')
  .option('--check', 'only check that the archive is whole')
  .action(restore)
