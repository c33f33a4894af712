// The embedded database has one connection, so a long snapshot on it would shut everyone out. A copy is read instead.
import { type BigIntStats, constants, copyFileSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { copyFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { Mutex } from 'async-mutex'
import pMap from 'p-map'
import { nullIfMissing } from '../blobs/blob-store.ts'

/** A file that was written within this of being copied may be written again under the same time stamp. */
const CLOCK_TICK_MS = 2000

const stamp = ({ ino, size, mtimeNs }: BigIntStats): string => `${ino} ${size} ${mtimeNs}`

/** The files of `from`, whose folders are made in `to`. */
function filesOf(from: string, to: string): Map<string, BigIntStats> {
  const files = new Map<string, BigIntStats>()
  mkdirSync(to, { recursive: true, mode: 0o700 })
  for (const name of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    const stats = statSync(join(from, name), { bigint: true })
    if (stats.isDirectory()) mkdirSync(join(to, name), { recursive: true, mode: 0o700 })
    else files.set(name, stats)
  }
  return files
}

/** Copies everything while the database works, then holds it still and copies what has changed since. */
async function copyCluster(pglite: PGlite, from: string, to: string): Promise<void> {
  // The copy starts as after a crash, and replays what was written since this.
  await pglite.exec('CHECKPOINT')
  const copied = new Map<string, string | null>()
  async function copy([name, stats]: [string, BigIntStats]): Promise<void> {
    const settled = Date.now() - Number(stats.mtimeMs) > CLOCK_TICK_MS
    await copyFile(join(from, name), join(to, name), constants.COPYFILE_FICLONE).catch(nullIfMissing)
    copied.set(name, settled ? stamp(stats) : null)
  }
  // Each copy takes a turn of the event loop, which on a busy server lasts longer than the copy.
  await pMap(filesOf(from, to), copy, { concurrency: 64, stopOnError: false }).catch(({ errors }: AggregateError) => {
    throw errors[0]
  })
  await pglite.transaction(async () => {
    const files = filesOf(from, to)
    for (const name of copied.keys()) if (!files.has(name)) rmSync(join(to, name), { force: true })
    for (const [name, stats] of files) {
      if (copied.get(name) !== stamp(stats)) copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE)
    }
  })
}

/** Lends out one copy at a time, which lies beside `folder`. One that a killed process left is removed now. */
export function frozenCopies(pglite: PGlite, folder: string): <T>(use: (copy: PGlite) => Promise<T>) => Promise<T> {
  const place = `${folder}.copy`
  rmSync(place, { recursive: true, force: true })
  const turns = new Mutex()
  return (use) =>
    turns.runExclusive(async () => {
      try {
        await copyCluster(pglite, folder, place)
        const copy = await PGlite.create(place)
        return await use(copy).finally(() => copy.close())
      } finally {
        await rm(place, { recursive: true, force: true })
      }
    })
}
