import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import type { Logger } from 'pino'
import type { Driver, RunSql } from './driver.ts'

const sqlOn =
  (connection: pg.Pool | pg.PoolClient): RunSql =>
  async (text, values) =>
    [await connection.query(text, values)].flat().at(-1)!.rows

const names = new Map<string, string>()

const preparedOn: typeof sqlOn = (connection) => async (text, values) => {
  if (!names.has(text)) names.set(text, `kept_${names.size}`)
  return (await connection.query({ name: names.get(text), text, values })).rows
}

function statementsOn(pool: pg.Pool, runOn: typeof sqlOn): Driver['prepared'] {
  return {
    sql: runOn(pool),
    async sqlTransaction(body) {
      const client = await pool.connect()
      try {
        await client.query('BEGIN')
        const result = await body(runOn(client))
        await client.query('COMMIT')
        client.release()
        return result
      } catch (error) {
        // Closing the connection rolls back, even where the connection itself is what failed.
        client.release(true)
        throw error
      }
    },
  }
}

export function openPostgres(connectionString: string, log: Logger): Driver {
  // An error event with no listener would end the process whenever the database restarts.
  const lost = (error: Error): void => log.warn({ err: error }, 'Lost a database connection')
  const pool = new pg.Pool({ connectionString, max: 10, connectionTimeoutMillis: 30_000 })
  pool.on('error', () => {}).on('connect', (client) => client.on('error', lost))

  return {
    kind: 'postgres',
    adapter: new PrismaPg(pool),
    ...statementsOn(pool, sqlOn),
    prepared: statementsOn(pool, preparedOn),
    selectBytes: async (query) => (await pool.query<{ bytes: Buffer }>(query)).rows[0]?.bytes,
    readFrozen: (body) =>
      statementsOn(pool, sqlOn).sqlTransaction(async (sql) => {
        await sql('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY')
        return body(sql)
      }),
    async withLock(name, body) {
      // A connection outside the pool, so that those who wait cannot starve the holder.
      const client = new pg.Client({ connectionString }).on('error', lost)
      await client.connect()
      try {
        await client.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [name])
        return await body()
      } finally {
        await client.end()
      }
    },
    close: () => pool.end(),
  }
}
