import fs from 'node:fs'
import { join } from 'node:path'
import { PGlite, type Transaction, types } from '@electric-sql/pglite'
import type { Driver, RunSql } from './driver.ts'
import { frozenCopies } from './embedded-copy.ts'
import { lockFolder } from './folder-lock.ts'
import { pgliteAdapter } from './pglite-adapter.ts'
import { preparedOn } from './pglite-prepared.ts'

interface EmscriptenFiles {
  lookupPath(path: string): { node: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } }
}

const SETTINGS = [
  'fsync=on',
  'wal_sync_method=fsync',
  // ANALYZE holds up everyone, so it reads a smaller sample.
  'default_statistics_target=20',
]

/** Built beside its place and then renamed, so that a kill during the first start leaves no half-made database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`
  fs.rmSync(draft, { recursive: true, force: true })
  await (await PGlite.create(draft)).close()
  fs.renameSync(draft, folder)
}

/**
 * PostgreSQL aborts when it cannot write its log, as on a full disk, and must then recover from that log. PGlite would
 * swallow the abort and spin for ever, with the folder locked.
 */
function endProcess(cause: string): never {
  const msg =
    'The embedded database has stopped. What was acknowledged is safe: remove the cause, and start Tonemark again.'
  fs.writeSync(process.stderr.fd, `${JSON.stringify({ level: 60, time: Date.now(), cause, msg })}\n`)
  process.exit(1)
}

/** PGlite starts PostgreSQL with -F, and its file system has no fsync at all. This reaches into its internals. */
async function openDurable(folder: string): Promise<PGlite> {
  let complaint = ''
  const pglite = await PGlite.create(folder, {
    onStderr(line) {
      if (/(PANIC|FATAL):/.test(line)) complaint = line
      return true
    },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
    // Bytes that are left as they are go in binary. PGlite would spell them in hex, one at a time.
    serializers: { [types.BYTEA]: (bytes) => bytes },
  }).catch((error: Error) => {
    // Its timers would keep the process alive.
    if (complaint) endProcess(complaint)
    throw error
  })
  Object.assign(pglite.Module, { onAbort: () => endProcess(complaint) })
  const { rows } = await pglite.query<{ data_directory: string }>('SHOW data_directory')
  const files = pglite.Module.FS as unknown as EmscriptenFiles
  files.lookupPath(`${rows[0]!.data_directory}/PG_VERSION`).node.stream_ops.fsync = (stream) => {
    if (stream.nfd !== undefined) fs.fsyncSync(stream.nfd)
    return 0
  }
  return pglite
}

const sqlOn =
  (connection: PGlite | Transaction): RunSql =>
  async <Row>(text: string, values?: unknown[]) => {
    const result = values ? await connection.query(text, values) : (await connection.exec(text)).at(-1)
    return (result?.rows ?? []) as Row[]
  }

/** Around the one value of a binary COPY: the header with the row's count of fields and the value's length; the trailer. */
const COPY_FRAME = { before: 19 + 2 + 4, after: 2 }

/** SELECT would send them as hex, which takes some fifty times as long. */
async function copyBytes(pglite: PGlite, query: string): Promise<Uint8Array | undefined> {
  const [result] = await pglite.exec(`COPY (${query}) TO '/dev/blob' (FORMAT binary)`)
  const copied = new Uint8Array(await result!.blob!.arrayBuffer())
  return copied.length > COPY_FRAME.before ? copied.subarray(COPY_FRAME.before, -COPY_FRAME.after) : undefined
}

export async function openEmbedded(dataFolder: string): Promise<Driver> {
  const unlock = lockFolder(dataFolder)
  const folder = join(dataFolder, 'database')
  let pglite: PGlite
  try {
    if (!fs.existsSync(folder)) await createCluster(folder)
    pglite = await openDurable(folder)
  } catch (error) {
    unlock()
    throw error
  }

  const prepared = preparedOn(pglite)
  const withCopy = frozenCopies(pglite, folder)
  return {
    kind: 'embedded',
    adapter: pgliteAdapter(pglite),
    sql: sqlOn(pglite),
    sqlTransaction: (body) => pglite.transaction((transaction) => body(sqlOn(transaction))),
    prepared: {
      sql: (text, values) => pglite._runExclusiveTransaction(() => prepared(text, values)),
      sqlTransaction: (body) => pglite.transaction(() => body(prepared)),
    },
    selectBytes: (query) => copyBytes(pglite, query),
    readFrozen: (body) => withCopy((copy) => copy.transaction((transaction) => body(sqlOn(transaction)))),
    // The folder's lock has shut every other process out already.
    withLock: (_name, body) => body(),
    async close() {
      await pglite.close()
      unlock()
    },
  }
}
