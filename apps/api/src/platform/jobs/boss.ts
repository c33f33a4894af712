import { setImmediate } from 'node:timers/promises'
import PgBoss from 'pg-boss'
import type { Platform } from '../platform.ts'

export const QUEUES = { usual: 'jobs', long: 'long-jobs' }

export interface BossDatabase extends PgBoss.Db {
  /** pg-boss stops without waiting for a fetch, or for the call that completes what it fetched. This waits for both. */
  idle(): Promise<void>
}

/**
 * pg-boss awaits neither the statement that completes a message nor the one that fails it, so their failure would end
 * the process. Nothing is lost without them, since a job's state is in its own row.
 */
const closesMessages = (statement: string): boolean => statement.includes('id IN (SELECT UNNEST($2::uuid[]))')

/**
 * pg-boss sends scripts with their own BEGIN. On a shared connection a failing one would roll back others' writes and
 * leave the connection unusable, so each call gets a transaction of its own.
 */
export function bossDatabase({ database, log }: Platform): BossDatabase {
  const calls = new Set<Promise<unknown>>()
  return {
    async executeSql(text, values) {
      const call = database.sqlTransaction((sql) => sql(text, values?.length ? values : undefined))
      calls.add(call)
      try {
        return { rows: await call }
      } catch (err) {
        if (!closesMessages(text)) throw err
        log.warn({ err }, 'Could not close the message of a job')
        return { rows: [{ count: 0 }] }
      } finally {
        calls.delete(call)
      }
    },
    async idle() {
      for (; calls.size > 0; await setImmediate()) await Promise.allSettled(calls)
    },
  }
}

export async function startBoss(platform: Platform, db: BossDatabase): Promise<PgBoss> {
  const boss = new PgBoss({ db, schedule: false })
  boss.on('error', (err) => platform.log.error({ err }, 'The job queue failed'))
  await platform.database.withLock('migrate', async () => {
    await boss.start()
    // `short` keeps one waiting message per job. Retries follow from a job's heartbeat, not from pg-boss's timeouts.
    for (const name of Object.values(QUEUES))
      await boss.createQueue(name, { name, policy: 'short', retryLimit: 0, expireInHours: 23 })
  })
  return boss
}
