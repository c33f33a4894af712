import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api'

export interface ScratchDatabase {
  connection: DuckDBConnection
  /** A private folder, which goes when the database is closed. */
  folder: string
  close(): Promise<void>
}

/** A DuckDB for one file. It never fetches an extension. */
export async function openScratchDatabase(): Promise<ScratchDatabase> {
  const folder = await mkdtemp(join(tmpdir(), 'tonemark-parquet-'))
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    memory_limit: '1GB',
    temp_directory: folder,
    threads: '1',
  })
  const connection = await instance.connect()
  return {
    connection,
    folder,
    async close() {
      connection.closeSync()
      instance.closeSync()
      await rm(folder, { recursive: true, force: true })
    },
  }
}

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`

/** DuckDB takes a path as a pattern. */
export const literalPath = (path: string): string => resolve(path).replace(/[*?[]/g, '[$&]')
