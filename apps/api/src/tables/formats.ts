import { open, stat } from 'node:fs/promises'
import { Refusal } from '../platform/errors.ts'
import type { Layout, TableFile, TableOptions } from './layout.ts'
import { pastLimit, TABLE_LIMITS } from './limits.ts'

const OLD_EXCEL = 'is an old Excel file, or a workbook with a password. Save it as a plain xlsx or as CSV.'

/** Refuses a file that is missing or too large. */
export async function firstBytes(file: TableFile): Promise<string> {
  const stats = await stat(file.path).catch(() => undefined)
  if (!stats) throw new Refusal('NOT_FOUND', `There is no file ${file.name}.`)
  if (!stats.isFile()) throw new Refusal('BAD_INPUT', `${file.name} is not a file.`)
  if (stats.size > TABLE_LIMITS.fileBytes) {
    throw pastLimit(file.name, `is over the limit of ${TABLE_LIMITS.fileBytes / 1024 ** 3} GB for a table.`)
  }
  const handle = await open(file.path)
  try {
    return (await handle.read(Buffer.alloc(8), 0, 8, 0)).buffer.toString('latin1')
  } finally {
    await handle.close()
  }
}

/** The ways in which a file may be read. Each format's library is loaded only for a file that needs it. */
export async function layoutsOf(file: TableFile, options: TableOptions, glance: boolean): Promise<Layout[]> {
  const start = await firstBytes(file)
  if (start.startsWith('\xD0\xCF\x11\xE0')) throw new Refusal('BAD_INPUT', `${file.name} ${OLD_EXCEL}`)
  if (start.startsWith('PK\x03\x04')) return (await import('./workbook.ts')).workbookLayouts(file)
  // Text may start with the same letters, but a page header follows them in Parquet.
  if (start.startsWith('PAR1\x15') || /\.parquet$/i.test(file.name)) {
    return [await (await import('./parquet.ts')).parquetLayout(file)]
  }
  const text = { ...file, gzip: start.startsWith('\x1F\x8B') }
  if (text.gzip && /\.(tgz|(tar|xlsx|parquet)\.gz)$/i.test(file.name)) {
    throw new Refusal('BAD_INPUT', `${file.name} is not text inside gzip. Unpack it first.`)
  }
  if (start.startsWith('{"') || /\.(jsonl?|ndjson)(\.gz)?$/i.test(file.name)) {
    return [await (await import('./json-lines.ts')).jsonLinesLayout(text, options, glance)]
  }
  return (await import('./delimited.ts')).delimitedLayouts(text, options)
}
