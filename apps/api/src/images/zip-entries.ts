import { isUtf8 } from 'node:buffer'
import { buffer } from 'node:stream/consumers'
import { crc32 } from 'node:zlib'
import yauzl from 'yauzl'
import { openZipFile } from '../uploads/open-zip-file.ts'

const UTF8_FLAG = 0x800
const SYMBOLIC_LINK = 0o12

/** A zip, or an entry of one, that cannot be unpacked. */
export class UnreadableZip extends Error {}

export interface ZipEntry {
  /** Only text, never a path on this machine. */
  path: string
  /** As declared. yauzl fails a stream that outgrows it. */
  bytes: number
  /** Why it cannot be unpacked, if that is plain without trying. */
  problem?: string
  read(): Promise<Buffer>
  /** The same content. Damage may show only after the last piece. */
  pieces(): AsyncIterable<Buffer>
}

function damaged(error: unknown): never {
  throw new UnreadableZip(`The zip is damaged or cut short (${(error as Error).message}).`)
}

function problemOf(entry: yauzl.Entry): string | undefined {
  if (entry.isEncrypted()) return 'It is encrypted. Unpack the zip, and import the folder.'
  if (!entry.canDecodeFileData()) return 'Its compression is not Deflate. Unpack the zip, and import the folder.'
  if (entry.externalFileAttributes >>> 28 === SYMBOLIC_LINK) return 'It is a link to a file. Zip the file itself.'
  return undefined
}

async function* unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  let checksum = 0
  try {
    for await (const piece of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(piece, checksum)
      yield piece
    }
    // yauzl leaves this check to its callers.
    if (checksum !== entry.crc32) throw new Error('wrong checksum')
  } catch (error) {
    damaged(error)
  }
}

async function* entriesOf(zip: yauzl.ZipFile): AsyncGenerator<ZipEntry> {
  try {
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without setting the flag that says so.
      const flags = isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0
      const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false)
      if (path.endsWith('/')) continue
      const pieces = (): AsyncIterable<Buffer> => unpack(zip, entry)
      yield { path, bytes: entry.uncompressedSize, problem: problemOf(entry), pieces, read: () => buffer(pieces()) }
    }
  } catch (error) {
    damaged(error)
  }
}

/** The files of a zip, one by one. `count` includes its folders. */
export async function openZip(
  path: string,
): Promise<{ entries: AsyncIterable<ZipEntry>; count: number; close(): void }> {
  const zip = await openZipFile(path, { autoClose: false, decodeStrings: false }).catch(damaged)
  return { entries: entriesOf(zip), count: zip.entryCount, close: () => zip.close() }
}

export async function withZipEntries(
  path: string,
  use: (entries: AsyncIterable<ZipEntry>, count: number) => Promise<void>,
): Promise<void> {
  const { entries, count, close } = await openZip(path)
  await use(entries, count).finally(close)
}
