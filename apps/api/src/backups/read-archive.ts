import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import tar from 'tar-stream'
import { Refusal } from '../platform/errors.ts'
import {
  BLOB_ENTRY,
  FORMAT,
  hashOf,
  HEADER,
  type Header,
  headerRule,
  ROWS_ENTRY,
  Seal,
  TRAILER,
  type Trailer,
  trailerRule,
} from './format.ts'

/** Of a run of rows, unpacked. Tonemark writes a few megabytes, or one longer row. */
const MAX_ROW_BYTES = 400e6

/** The types of tar-stream do not say what its streams hold. */
type Entry = AsyncIterable<Uint8Array> & { header: { name: string; size?: number } }

/** A blob's content must be read to its end before the next part is asked for. */
export type Part =
  | { kind: 'header'; header: Header }
  | { kind: 'rows'; table: string; lines: string[] }
  | { kind: 'blob'; key: string; content: AsyncIterable<Uint8Array> }
  | { kind: 'trailer'; trailer: Trailer }

export interface ArchiveSummary extends Pick<Header, 'version' | 'createdAt' | 'migrations'>, Pick<Trailer, 'lost'> {
  rows: number
  blobs: number
}

function parseHeader(text: Buffer): Header {
  const header = JSON.parse(String(text)) as Header
  if (!(header.format > FORMAT)) return headerRule.parse(header)
  throw new Refusal(
    'CONFLICT',
    `This backup was written by a newer Tonemark (format ${header.format}). Upgrade Tonemark to open it.`,
  )
}

async function partOf(entry: Entry, seal: Seal): Promise<Part> {
  const { name, size = 0 } = entry.header
  const key = BLOB_ENTRY.exec(name)?.[1]
  if (key) return { kind: 'blob', key, content: seal.over(name, entry) }

  if (size > MAX_ROW_BYTES) throw new Error(`${name} is too long`)
  if (name === TRAILER) {
    const trailer = trailerRule.parse(JSON.parse(String(await buffer(entry))))
    if (trailer.seal !== seal.value) throw new Error('its checksum does not match')
    return { kind: 'trailer', trailer }
  }
  const content = await buffer(seal.over(name, entry))
  if (name === HEADER) return { kind: 'header', header: parseHeader(content) }
  const table = ROWS_ENTRY.exec(name)?.[1]
  if (!table) throw new Error(`${JSON.stringify(name)} does not belong in it`)
  return {
    kind: 'rows',
    table,
    lines: String(gunzipSync(content, { maxOutputLength: MAX_ROW_BYTES }))
      .trimEnd()
      .split('\n'),
  }
}

/** The parts in order. Only an archive that is whole gets as far as its trailer. */
export async function* readArchive(path: string): AsyncIterable<Part> {
  const [entries, seal] = [tar.extract(), new Seal()]
  // A failure reaches the loop below.
  pipeline(createReadStream(path), entries, () => {})
  let last: Part['kind'] | undefined
  for await (const entry of entries) {
    if (last === 'trailer' || (entry.header.name === HEADER) === (last !== undefined))
      throw new Error('its entries are out of order')
    const part = await partOf(entry as Entry, seal)
    last = part.kind
    yield part
  }
  if (last !== 'trailer') throw new Error('it ends early')
}

/** Reads a whole archive, and refuses it unless it is sound. */
export async function checkArchive(path: string): Promise<ArchiveSummary> {
  if (!(await stat(path)).isFile()) throw new Refusal('BAD_INPUT', `${path} is not a file.`)
  let header: Header | undefined
  let lost: Trailer['lost'] | undefined
  let [rows, blobs] = [0, 0]
  try {
    for await (const part of readArchive(path)) {
      if (part.kind === 'header') header = part.header
      else if (part.kind === 'rows') rows += part.lines.length
      else if (part.kind === 'trailer') lost = part.trailer.lost
      else {
        blobs++
        await hashOf(part.content)
      }
    }
  } catch (error) {
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error
    if (!header)
      throw new Refusal(
        'BAD_INPUT',
        `${path} is not a Tonemark backup. If it has been compressed or encrypted, undo that first.`,
      )
    throw new Refusal('BAD_INPUT', `${path} is damaged or incomplete: ${(error as Error).message}`)
  }
  const { version, createdAt, migrations } = header!
  return { version, createdAt, migrations, rows, blobs, lost: lost! }
}
