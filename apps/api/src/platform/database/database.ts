import { mkdirSync } from 'node:fs'
import { Mutex } from 'async-mutex'
import type { Logger } from 'pino'
import { Prisma, PrismaClient } from '../../generated/prisma/client.ts'
import type { Config } from '../config.ts'
import type { Driver } from './driver.ts'
import { migrate, readMigrations } from './migrations.ts'

export interface Database extends Omit<Driver, 'adapter'> {
  /**
   * Inside `$transaction`, use only the client that it hands you, and never catch an SQL error: the embedded database
   * has one connection, so the outer client would wait for ever, and a failed transaction commits nothing.
   */
  readonly prisma: PrismaClient
  /** Runs `body` while no one else, in this process or any other, holds `name`. */
  withLock: Driver['withLock']
}

export type Transaction = Prisma.TransactionClient

/** Opens the configured database as it is. */
export async function openDriver(config: Config, log: Logger): Promise<Driver> {
  mkdirSync(config.dataFolder, { recursive: true, mode: 0o700 })
  return config.databaseUrl
    ? (await import('./postgres.ts')).openPostgres(config.databaseUrl, log)
    : await (await import('./embedded.ts')).openEmbedded(config.dataFolder)
}

/** Opens the configured database and brings it up to date. */
export async function openDatabase(config: Config, log: Logger): Promise<Database> {
  const driver = await openDriver(config, log)
  try {
    await migrate(driver, readMigrations(), log)
  } catch (error) {
    await driver.close()
    throw error
  }
  // Transactions queue for the embedded database's one connection, so they may wait far longer than Prisma expects.
  const prisma = new PrismaClient({ adapter: driver.adapter, transactionOptions: { maxWait: 60_000, timeout: 60_000 } })
  const locks = new Map<string, Mutex>()
  return {
    ...driver,
    prisma,
    withLock(name, body) {
      if (!locks.has(name)) locks.set(name, new Mutex())
      return locks.get(name)!.runExclusive(() => driver.withLock(name, body))
    },
    async close() {
      await prisma.$disconnect()
      await driver.close()
    },
  }
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002'
}
