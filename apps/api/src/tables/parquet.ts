import { createReadStream } from 'node:fs'
import { join, resolve } from 'node:path'
import { DuckDBTypeId } from '@duckdb/node-api'
import { Refusal } from '../platform/errors.ts'
import { literalPath, openScratchDatabase, quoteName, quoteText } from './duckdb.ts'
import type { Layout, RawBatch, TableFile } from './layout.ts'
import { count, pastLimit, pastMemory, TABLE_LIMITS } from './limits.ts'

const TABLE = 'read_parquet($1, hive_partitioning = false)'
/** DuckDB hands over so many rows at once, and no fewer. */
const CHUNK_ROWS = 2048

function unreadable(file: TableFile, error: unknown): Refusal {
  if (error instanceof Refusal) return error
  const reason = (error as Error).message.split('\n')[0]!.replaceAll(resolve(file.path), file.name)
  return new Refusal('BAD_INPUT', `${file.name} is not a readable Parquet file: ${reason}`)
}

/** A cell is cut just past the limit, so that a small file of one huge, repeated value cannot fill the memory. */
function asText(type: DuckDBTypeId, index: number): string {
  let text = `CAST(#${index + 1} AS VARCHAR)`
  // pandas stores a column of whole numbers as floats once one value is missing.
  if (type === DuckDBTypeId.DOUBLE || type === DuckDBTypeId.FLOAT) text = `regexp_replace(${text}, '\\.0$|^-?nan$', '')`
  return `coalesce(left(${text}, ${TABLE_LIMITS.cellCharacters + 1}), '')`
}

/**
 * Each row ends in whether it can be held with the chunk of rows before it. If not, its cells are never made. DuckDB
 * streams a running sum and a lag of under 2,048, where it would gather the whole file for a sliding window.
 */
function selectRows(types: DuckDBTypeId[]): string {
  // The types before VARCHAR are numbers and times.
  const sizes = types.map((type, index) =>
    type < DuckDBTypeId.VARCHAR
      ? 8
      : `least(coalesce(length(CAST(#${index + 1} AS VARCHAR)), 0), ${TABLE_LIMITS.cellCharacters})`,
  )
  const [sum, fits] = [`#${types.length + 1}`, `#${types.length + 2}`]
  const summed = `SELECT *, sum(list_sum([${sizes}])::DOUBLE) OVER (ROWS UNBOUNDED PRECEDING) FROM ${TABLE}`
  return `SELECT ${types.map((type, index) => `CASE WHEN ${fits} THEN ${asText(type, index)} ELSE '' END`)}, ${fits}
    FROM (SELECT *, ${sum} - lag(${sum}, ${CHUNK_ROWS - 1}, 0) OVER () <= ${TABLE_LIMITS.heldBytes} FROM (${summed}))`
}

async function* readRows(file: TableFile, types: DuckDBTypeId[], total: number): AsyncGenerator<RawBatch> {
  const database = await openScratchDatabase()
  let read = 0
  try {
    const result = await database.connection.stream(selectRows(types), [literalPath(file.path)])
    for await (const rows of result.yieldRows()) {
      for (const row of rows) if (!row.pop()) throw pastMemory(file.name, 'has longer rows')
      read += rows.length
      yield { rows: rows as string[][], progress: read / total }
    }
    // A stream that fails part of the way just ends.
    if (read !== total) throw new Error(`only ${count(read)} of its ${count(total)} rows could be read.`)
  } catch (error) {
    throw unreadable(file, error)
  } finally {
    await database.close()
  }
}

export async function parquetLayout(file: TableFile): Promise<Layout> {
  const database = await openScratchDatabase()
  try {
    const ask = (sql: string): ReturnType<typeof database.connection.runAndReadAll> =>
      database.connection.runAndReadAll(sql, [literalPath(file.path)])
    const total = Number((await ask('SELECT num_rows FROM parquet_file_metadata($1)')).value(0, 0))
    if (total > TABLE_LIMITS.rows) throw pastLimit(file.name, `has over ${count(TABLE_LIMITS.rows)} rows.`)
    const empty = await ask(`SELECT * FROM ${TABLE} LIMIT 0`)
    const types = empty.columnTypes().map(({ typeId }) => typeId)
    const cells = types.map(asText)
    const source = TABLE.replace('$1', () => quoteText(literalPath(file.path)))
    return {
      columns: empty.columnNames(),
      batches: () => readRows(file, types, total),
      relation: async () => `(SELECT ${cells.map((cell, index) => `${cell} AS c${index}`)} FROM ${source})`,
    }
  } catch (error) {
    throw unreadable(file, error)
  } finally {
    await database.close()
  }
}

/** A Parquet file ends in its index, so it is finished on disk before its first byte goes out. */
export async function* writeParquet(
  columns: string[],
  batches: AsyncIterable<(string | null)[][]>,
): AsyncGenerator<Buffer> {
  const database = await openScratchDatabase()
  try {
    await database.connection.run(`CREATE TABLE cells (${columns.map((name) => `${quoteName(name)} VARCHAR`).join()})`)
    const appender = await database.connection.createAppender('cells')
    for await (const rows of batches) {
      for (const row of rows) {
        for (const cell of row) {
          if (cell === null) appender.appendNull()
          else appender.appendVarchar(cell)
        }
        appender.endRow()
      }
    }
    appender.closeSync()
    const path = join(database.folder, 'table.parquet')
    await database.connection.run('COPY cells TO $1 (FORMAT parquet)', [path])
    yield* createReadStream(path)
  } finally {
    await database.close()
  }
}
