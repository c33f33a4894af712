import { isDeepStrictEqual } from 'node:util'
import type { BlobStore } from '../platform/blobs/blob-store.ts'
import { openBlobs } from '../platform/blobs/open-blobs.ts'
import type { Config } from '../platform/config.ts'
import { openDriver } from '../platform/database/database.ts'
import type { RunSql } from '../platform/database/driver.ts'
import {
  applyMigration,
  CREATE_HISTORY,
  migrate,
  pendingMigrations,
  readMigrations,
} from '../platform/database/migrations.ts'
import { Refusal } from '../platform/errors.ts'
import { createLog } from '../platform/log.ts'
import { UPLOAD_BLOBS } from '../uploads/uploads.ts'
import { quote, type Table, tablesOf, withoutForeignKeys } from './catalog.ts'
import { hashOf, type Header } from './format.ts'
import { type ArchiveSummary, checkArchive, readArchive } from './read-archive.ts'
import { PLAIN_TEXT, readRows, RowTally, writeRows } from './rows.ts'

const failed = (reason: string): Refusal => new Refusal('CONFLICT', `${reason} Nothing was restored.`)

/** Fills the tables of an archive's own migrations, and the blob store. */
class Loader {
  private readonly tallies: Map<string, { table: Table; tally: RowTally }>

  constructor(
    private readonly sql: RunSql,
    tables: Table[],
    private readonly blobs: BlobStore,
    /** Gets the key of each blob that is written. */
    private readonly written: string[],
  ) {
    this.tallies = new Map(tables.map((table) => [table.name, { table, tally: new RowTally() }]))
  }

  async load(path: string): Promise<void> {
    for await (const part of readArchive(path)) {
      if (part.kind === 'header') await this.begin(part.header)
      else if (part.kind === 'rows') await this.addRows(part.table, part.lines)
      else if (part.kind === 'blob') await this.addBlob(part.key, part.content)
    }
    for (const { table, tally } of this.tallies.values()) {
      const stored = new RowTally()
      for await (const lines of readRows(this.sql, { ...table, hasLongValues: true })) stored.add(lines)
      if (!stored.equals(tally)) throw failed(`The table ${table.name} reads back differently from the backup.`)
      await this.sql(`ANALYZE ${quote(table.name)}`)
    }
  }

  private async begin({ tables, sequences }: Header): Promise<void> {
    for (const [name, columns] of Object.entries(tables)) {
      if (
        !isDeepStrictEqual(
          this.tallies.get(name)?.table.columns.map(({ name }) => name),
          columns,
        )
      ) {
        throw failed(`The backup's table ${name} is not as Tonemark's migrations make it.`)
      }
    }
    for (const [name, value] of Object.entries(sequences)) {
      await this.sql('SELECT setval($1::text::regclass, $2::text::bigint)', [quote(name), value])
    }
  }

  private async addRows(name: string, lines: string[]): Promise<void> {
    const known = this.tallies.get(name)
    if (!known) throw failed(`Tonemark has no table ${name}.`)
    await writeRows(this.sql, known.table, lines)
    known.tally.add(lines)
  }

  /** One that is there already is left alone, as when only the database is being moved. */
  private async addBlob(key: string, content: AsyncIterable<Uint8Array>): Promise<void> {
    const present = await this.blobs.has(key)
    if (!present) this.written.push(key)
    const hash = present ? await hashOf(content) : (await this.blobs.put(content, () => key)).hash
    if (hash !== (await hashOf(this.blobs.stream(key)))) throw failed(`The store holds other content under ${key}.`)
  }
}

async function requireBlank(sql: RunSql): Promise<void> {
  const tables = await sql('SELECT 1 FROM pg_tables WHERE schemaname = current_schema()')
  if (tables.length === 0) return
  throw failed(
    'The database is in use: it has tables. Name a new folder in TONEMARK_DATA, or a new database in DATABASE_URL.',
  )
}

/**
 * Checks an archive, then loads it into a database that has never been used. That is one transaction, so after a
 * failure or a kill the database is still blank. An older archive is loaded as it was, and then migrated.
 */
export async function restoreArchive(config: Config, path: string): Promise<ArchiveSummary> {
  const summary = await checkArchive(path)
  const migrations = readMigrations()
  const later = pendingMigrations(summary.migrations, migrations, 'backup')
  const blobs = await openBlobs(config)
  const driver = await openDriver(config, createLog(config))
  async function load(sql: RunSql): Promise<void> {
    await requireBlank(sql)
    await sql(`${PLAIN_TEXT}; ${CREATE_HISTORY}`)
    for (const migration of migrations) if (!later.includes(migration)) await applyMigration(sql, migration)
    const written: string[] = []
    const loader = new Loader(sql, await tablesOf(sql), blobs, written)
    try {
      await withoutForeignKeys(sql, () => loader.load(path))
    } catch (error) {
      for (const key of written) await blobs.remove(key)
      throw error
    }
  }
  try {
    await driver.withLock('migrate', () => driver.sqlTransaction(load))
    // A store that is kept may hold some. No row names them now, so they would never expire.
    await blobs.remove(UPLOAD_BLOBS)
    await migrate(driver, migrations)
    return summary
  } finally {
    await driver.close()
  }
}
