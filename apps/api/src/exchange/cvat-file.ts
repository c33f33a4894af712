// CVAT gives a zip that holds annotations.xml, and perhaps the images. People hand in either.
import { isHidden } from '../images/file-roles.ts'
import { openZip, UnreadableZip, withZipEntries, type ZipEntry } from '../images/zip-entries.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import { firstBytes } from '../tables/formats.ts'
import type { TableFile, TableOptions } from '../tables/layout.ts'
import { count, pastLimit, TABLE_LIMITS } from '../tables/limits.ts'
import { decodeText, readText, type TextPiece } from '../tables/text-file.ts'

const ZIP_ENTRIES = 200_000

export const isZip = async (file: TableFile): Promise<boolean> => (await firstBytes(file)).startsWith('PK\x03\x04')
const isAnnotations = (path: string): boolean => /(^|\/)annotations\.xml$/i.test(path) && !isHidden(path)

async function findAnnotations(
  file: TableFile,
  entries: AsyncIterable<ZipEntry>,
  total: number,
): Promise<ZipEntry | undefined> {
  if (total > ZIP_ENTRIES) throw pastLimit(file.name, `holds over ${count(ZIP_ENTRIES)} files. Unpack it first.`)
  let found: ZipEntry | undefined
  for await (const entry of entries) {
    if (!isAnnotations(entry.path)) continue
    if (found) throw new UnreadableZip("It holds several annotations.xml. Unpack it, and import each rater's.")
    if (entry.problem) throw new UnreadableZip('It cannot be unpacked here. Import the annotations.xml in it.')
    if (entry.bytes > TABLE_LIMITS.workbookBytes) {
      throw pastLimit(file.name, `unpacks to over ${TABLE_LIMITS.workbookBytes / 1024 ** 2} MB. Unpack it first.`)
    }
    found = entry
  }
  return found
}

function refuse(file: TableFile, error: unknown): never {
  throw error instanceof UnreadableZip ? new Refusal('BAD_INPUT', `${file.name}: ${error.message}`) : error
}

export async function holdsAnnotations(file: TableFile): Promise<boolean> {
  let found: ZipEntry | undefined
  await withZipEntries(file.path, async (entries, total) => {
    found = await findAnnotations(file, entries, total)
  }).catch((error: unknown) => refuse(file, error))
  return found !== undefined
}

export async function* cvatText(file: TableFile, options: TableOptions): AsyncGenerator<TextPiece> {
  if (!(await isZip(file))) return yield* readText(file, options)
  const zip = await openZip(file.path).catch((error: unknown) => refuse(file, error))
  try {
    const entry = await findAnnotations(file, zip.entries, zip.count)
    if (!entry)
      throw new Refusal('BAD_INPUT', `${file.name} holds no annotations.xml. Export as "CVAT for images 1.1".`)
    for await (const piece of decodeText(entry.pieces(), entry.bytes, options)) {
      yield piece
      await giveWay()
    }
  } catch (error) {
    refuse(file, error)
  } finally {
    zip.close()
  }
}
