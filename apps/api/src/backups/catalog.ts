// The tables of a database, as PostgreSQL itself lists them, so that a backup misses none that a migration adds.
import type { RunSql } from '../platform/database/driver.ts'

export interface Table {
  name: string
  columns: { name: string; type: string }[]
  /** Whether any of its values is too long to lie in its row. */
  hasLongValues: boolean
}

/** Sign-ins, the key that seals them, and uploads do not carry over. */
const LEFT_OUT = ['_prisma_migrations', 'Session', 'Setting', 'Throttle', 'Upload', 'UploadFile']

const OWN = 'quote_ident(current_schema())::regnamespace'

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`

export async function tablesOf(sql: RunSql): Promise<Table[]> {
  const tables = await sql<Table>(
    `SELECT relname AS name, coalesce(pg_relation_size(nullif(reltoastrelid, 0)) > 0, false) AS "hasLongValues", (
       SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
       FROM pg_attribute WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
     ) AS columns
     FROM pg_class WHERE relkind = 'r' AND relnamespace = ${OWN} ORDER BY relname`,
  )
  return tables.filter(({ name }) => !LEFT_OUT.includes(name))
}

/** The last id that each sequence gave out, so that a deleted row's id is never used again. */
export async function sequencesOf(sql: RunSql): Promise<Record<string, string>> {
  const rows = await sql<{ name: string; value: string }>(
    `SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
     WHERE schemaname = current_schema() AND last_value IS NOT NULL`,
  )
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]))
}

/** Lets `load` fill tables in any order. Adding the keys again checks every row, far sooner than one at a time. */
export async function withoutForeignKeys(sql: RunSql, load: () => Promise<void>): Promise<void> {
  const keys = await sql<{ owner: string; name: string; definition: string }>(
    `SELECT conrelid::regclass::text AS owner, conname AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND connamespace = ${OWN}`,
  )
  for (const { owner, name } of keys) await sql(`ALTER TABLE ${owner} DROP CONSTRAINT ${quote(name)}`)
  await load()
  for (const { owner, name, definition } of keys)
    await sql(`ALTER TABLE ${owner} ADD CONSTRAINT ${quote(name)} ${definition}`)
}
