// A row travels as one line: a JSON array of its values in PostgreSQL's text form, which every version reads exactly.
import { createHash } from 'node:crypto'
import type { RunSql } from '../platform/database/driver.ts'
import { giveWay } from '../platform/give-way.ts'
import { quote, type Table } from './catalog.ts'

const BATCH = { rows: 2000, bytes: 2 ** 21 }

/** Whatever the server's own settings, for the rest of the transaction. */
export const PLAIN_TEXT = `
  SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 1;
  SET LOCAL bytea_output = 'hex'; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`

async function batchRows(sql: RunSql, { name, columns, hasLongValues }: Table): Promise<number> {
  if (!hasLongValues) return BATCH.rows
  const sizes = columns.map(
    ({ name, type }) =>
      `coalesce(${/^(text|bytea)$/.test(type) ? 'octet_length' : 'pg_column_size'}(${quote(name)}), 0)`,
  )
  const [longest] = await sql<{ bytes: number | null }>(`SELECT max(${sizes.join(' + ')}) AS bytes FROM ${quote(name)}`)
  return Math.min(BATCH.rows, Math.ceil(BATCH.bytes / (longest!.bytes ?? 1)))
}

/** All of a table's rows, in short statements. It needs a transaction. */
export async function* readRows(sql: RunSql, table: Table): AsyncIterable<string[]> {
  const count = await batchRows(sql, table)
  const values = table.columns.map(({ name }) => `${quote(name)}::text`)
  await sql(
    `DECLARE lines NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${quote(table.name)}`,
  )
  for (let rows; (rows = await sql<{ line: string }>(`FETCH ${count} FROM lines`)).length > 0; await giveWay()) {
    yield rows.map(({ line }) => line)
  }
  await sql('CLOSE lines')
}

export async function writeRows(sql: RunSql, { name, columns }: Table, lines: string[]): Promise<void> {
  await sql(
    `INSERT INTO ${quote(name)} (${columns.map(({ name }) => quote(name))})
     SELECT ${columns.map(({ type }, at) => `(line ->> ${at})::${type}`)} FROM jsonb_array_elements($1::text::jsonb) line`,
    [`[${lines}]`],
  )
}

/** A count of rows, and a sum of their hashes, which their order does not change. */
export class RowTally {
  rows = 0
  private sum = 0n

  add(lines: string[]): void {
    this.rows += lines.length
    for (const line of lines) this.sum += createHash('sha256').update(line).digest().readBigUInt64BE()
  }

  equals({ rows, sum }: RowTally): boolean {
    return rows === this.rows && sum === this.sum
  }
}
