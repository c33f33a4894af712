import type { Logger } from 'pino'
import type { BlobStore } from './blobs/blob-store.ts'
import { openBlobs } from './blobs/open-blobs.ts'
import { Cache } from './cache.ts'
import type { Config } from './config.ts'
import { type Database, openDatabase } from './database/database.ts'
import { createLog } from './log.ts'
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
  const log = createLog(config)
  const blobs = await openBlobs(config)
  const database = await openDatabase(config, log)
  return { config, log, database, prisma: database.prisma, blobs, cache: new Cache(512), scoreCache: new Cache(1024) }
}
