import { createHash, randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import type { Logger } from 'pino'
import { Refusal } from '../errors.ts'
import { packagePath } from '../package-path.ts'
import type { Driver, RunSql } from './driver.ts'

export interface Migration {
  name: string
  sql: string
}

/** Prisma's own table, so that `prisma migrate status` understands the database. */
export const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`

export function readMigrations(): Migration[] {
  return readdirSync(packagePath('prisma/migrations'))
    .filter((name) => /^\d{4}_/.test(name))
    .sort()
    .map((name) => ({ name, sql: readFileSync(packagePath('prisma/migrations', name, 'migration.sql'), 'utf8') }))
}

/** The migrations that a database has had, in order. */
export async function migrationHistory(sql: RunSql): Promise<string[]> {
  const rows = await sql<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1')
  return rows.map(({ name }) => name)
}

/** Those of `migrations` that are not among `applied`. `what` names the holder in a refusal. */
export function pendingMigrations(applied: string[], migrations: Migration[], what: string): Migration[] {
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name))
  if (unknown) {
    throw new Refusal(
      'CONFLICT',
      `This ${what} was written by a newer Tonemark (it has migration ${unknown}). Upgrade Tonemark to open it.`,
    )
  }
  return migrations.filter(({ name }) => !applied.includes(name))
}

/** Applies and records a migration, within the caller's transaction. */
export async function applyMigration(run: RunSql, { name, sql }: Migration): Promise<void> {
  await run(sql)
  await run(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
  )
}

/** Each migration commits together with its record, so a kill at any point leaves nothing to repair. */
export function migrate(driver: Driver, migrations: Migration[] = readMigrations(), log?: Logger): Promise<void> {
  return driver.withLock('migrate', async () => {
    await driver.sql(CREATE_HISTORY)
    for (const migration of pendingMigrations(await migrationHistory(driver.sql), migrations, 'database')) {
      log?.info({ migration: migration.name }, 'Migrating')
      await driver.sqlTransaction((run) => applyMigration(run, migration))
    }
  })
}
