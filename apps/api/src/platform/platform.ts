import { join } from 'node:path'
import { type Logger, pino } from 'pino'
import { BlobStore } from './blobs.ts'
import { Cache } from './cache.ts'
import type { Config } from './config.ts'
import { type Database, openDatabase } from './database/database.ts'
import type { PrismaClient } from '../generated/prisma/client.ts'

/** What services need of the process that runs them. */
export interface Platform {
  readonly config: Config
  readonly log: Logger
  readonly database: Database
  readonly prisma: PrismaClient
  readonly blobs: BlobStore
  readonly cache: Cache
  /** Apart, since one large score set would push everything else out. */
  readonly scoreCache: Cache
}

export async function openPlatform(config: Config): Promise<Platform> {
  const log = pino({ level: config.logLevel }, process.stderr)
  const database = await openDatabase(config, log)
  const blobs = new BlobStore(join(config.dataFolder, 'blobs'))
  return { config, log, database, prisma: database.prisma, blobs, cache: new Cache(512), scoreCache: new Cache(1024) }
}
