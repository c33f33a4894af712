import { once } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import tar from 'tar-stream'
import { originalBlob } from '../images/image-blobs.ts'
import type { BlobStore } from '../platform/blobs/blob-store.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { migrationHistory } from '../platform/database/migrations.ts'
import { giveWay } from '../platform/give-way.ts'
import { packageFacts } from '../platform/package-path.ts'
import type { Platform } from '../platform/platform.ts'
import { reportBlobs } from '../reports/frozen-inputs.ts'
import { sequencesOf, tablesOf } from './catalog.ts'
import { blobEntry, FORMAT, HEADER, type Header, KEPT_BLOBS, rowsEntry, Seal, TRAILER, type Trailer } from './format.ts'
import { PLAIN_TEXT, readRows } from './rows.ts'

const LISTED_LOSSES = 100

class Archive {
  readonly seal = new Seal()
  private readonly pack = tar.pack()
  private sending?: Promise<unknown>

  constructor(private readonly out: Writable) {}

  /** Returns the hash of the content. */
  async add(name: string, size: number, content: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
    // If `out` fails, so does the entry. Until now it was untouched, and could still take an error's message.
    this.sending ??= pipeline(this.pack, this.out).catch(() => {})
    let hash = ''
    await pipeline(
      this.seal.over(name, content, (found) => (hash = found)),
      this.pack.entry({ name, size, mode: 0o600 }),
    )
    return hash
  }

  async addWhole(name: string, content: Buffer): Promise<void> {
    await this.add(name, content.length, [content])
  }

  async end(error?: Error): Promise<void> {
    if (!this.sending) return
    if (error) this.pack.destroy(error)
    else this.pack.finalize()
    await this.sending
  }
}

const asJson = (value: Header | Trailer): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`)

async function addRows(archive: Archive, sql: RunSql): Promise<void> {
  await sql(PLAIN_TEXT)
  const tables = await tablesOf(sql)
  const header: Header = {
    format: FORMAT,
    version: packageFacts().version,
    createdAt: new Date().toISOString(),
    migrations: await migrationHistory(sql),
    tables: Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map(({ name }) => name)])),
    sequences: await sequencesOf(sql),
  }
  await archive.addWhole(HEADER, asJson(header))
  for (const table of tables) {
    let run = 0
    for await (const lines of readRows(sql, table)) {
      await archive.addWhole(rowsEntry(table.name, run++), await promisify(gzip)(`${lines.join('\n')}\n`, { level: 1 }))
    }
  }
}

/** The blobs that published rows name, each with the hash that its content must have. */
async function namedBlobs(sql: RunSql): Promise<Map<string, string>> {
  type Named = { datasetId: number; hash: string }
  const ofLiveDataset = 'JOIN "Dataset" d ON d.id = "datasetId" AND "deletedAt" IS NULL'
  const named = new Map<string, string>()
  await sql(
    `DECLARE photos NO SCROLL CURSOR FOR SELECT "datasetId", hash FROM "ImageFile" f ${ofLiveDataset} AND f.revision <= d.revision`,
  )
  for (let photos; (photos = await sql<Named>('FETCH 5000 FROM photos')).length > 0; await giveWay()) {
    for (const photo of photos) named.set(originalBlob(photo), photo.hash)
  }
  const inputs = await sql<Named & { id: string }>(
    `SELECT "datasetId", r.id, jsonb_array_elements(inputs) ->> 'sha256' AS hash FROM "Report" r ${ofLiveDataset}`,
  )
  for (const { datasetId, id, hash } of inputs) named.set(`${reportBlobs(datasetId, id)}/${hash}`, hash)
  return named
}

/** Null if the blob has been deleted since it was listed. One that has begun to arrive is read to its end. */
async function opened(blobs: BlobStore, key: string): Promise<Readable | null> {
  // Whoever reads it hears of a later error.
  const content = blobs.stream(key).on('error', () => {})
  try {
    await once(content, 'readable')
    return content
  } catch (error) {
    if (await blobs.has(key)) throw error
    return null
  }
}

/**
 * A blob is stored before any row names it, and never changes, so a later listing has all that the rows need. The others
 * are left out: after a restore, no erasure could find them.
 */
async function addBlobs(archive: Archive, { blobs }: Platform, wanted: Map<string, string>): Promise<Trailer['lost']> {
  for await (const { key, bytes } of blobs.list(KEPT_BLOBS)) {
    const content = wanted.has(key) && (await opened(blobs, key))
    if (content && (await archive.add(blobEntry(key), bytes, content)) === wanted.get(key)) wanted.delete(key)
  }
  return { count: wanted.size, first: [...wanted.keys()].slice(0, LISTED_LOSSES) }
}

/** Writes everything as it was at one moment. If this fails on the way, `out` is destroyed before it has a trailer. */
export async function writeArchive(platform: Platform, out: Writable): Promise<void> {
  const archive = new Archive(out)
  try {
    const wanted = await platform.database.readFrozen(async (sql) => {
      await addRows(archive, sql)
      return namedBlobs(sql)
    })
    const lost = await addBlobs(archive, platform, wanted)
    await archive.addWhole(TRAILER, asJson({ seal: archive.seal.value, lost }))
    await archive.end()
  } catch (err) {
    platform.log.warn({ err }, 'A backup was not finished')
    await archive.end(err as Error)
    throw err
  }
}
