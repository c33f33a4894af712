import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { Refusal } from '../platform/errors.ts'
import type { RawBatch, RawRow, TableFile, TableOptions } from './layout.ts'
import { count, pastLimit, TABLE_LIMITS } from './limits.ts'

export const ENCODING_ADVICE = 'Save the file as UTF-8, or set the encoding option (--encoding windows-1252, say).'

/** Finds the rows in some text. Unless the text is the `last`, its unfinished end comes back as `rest`. */
export type RowSplitter = (text: string, last: boolean) => { rows: RawRow[]; rest: string }

export interface TextPiece {
  text: string
  /** How much of the file lies behind, from 0 to 1. */
  progress: number
}

/**
 * As in the Encoding Standard, a byte-order mark outranks the named encoding, and bytes that do not decode become
 * U+FFFD, which the check of each cell reports by row. Every line end comes as `\n`.
 */
export async function* decodeText(
  chunks: AsyncIterable<Buffer>,
  size: number,
  options: TableOptions,
): AsyncGenerator<TextPiece> {
  const encoding = normalizeEncoding(options.encoding ?? 'utf-8')
  if (encoding === null || encoding === 'replacement') {
    const message = `"${options.encoding}" is not an encoding. Try utf-8, utf-16le or windows-1252.`
    throw new Refusal('BAD_INPUT', message, { field: 'encoding' })
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let afterReturn = false
  let bytesRead = 0
  for await (const bytes of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding)
    const text = decoder.decode(bytes, { stream: true })
    const fresh = afterReturn && text.startsWith('\n') ? text.slice(1) : text
    afterReturn = text.endsWith('\r')
    yield { text: fresh.replace(/\r\n?/g, '\n'), progress: (bytesRead += bytes.length) / size }
  }
  const text = decoder?.decode()
  if (text) yield { text, progress: 1 }
}

async function* readGzipped(file: TableFile, options: TableOptions): AsyncGenerator<TextPiece> {
  const { size } = await stat(file.path)
  const gunzip = createGunzip({ chunkSize: 64 * 1024 })
  async function* unpacked(): AsyncGenerator<Buffer> {
    let bytes = 0
    try {
      // An error of either stream reaches the loop.
      for await (const chunk of pipeline(createReadStream(file.path), gunzip, () => {})) {
        if ((bytes += chunk.length) > TABLE_LIMITS.unpackedBytes) break
        yield chunk
      }
    } catch (error) {
      throw new Refusal('BAD_INPUT', `${file.name} is a damaged gzip file: ${(error as Error).message}.`)
    }
    if (bytes > TABLE_LIMITS.unpackedBytes) {
      throw pastLimit(file.name, `unpacks to over ${TABLE_LIMITS.unpackedBytes / 1024 ** 3} GB.`)
    }
  }
  for await (const { text } of decodeText(unpacked(), size, options))
    yield { text, progress: gunzip.bytesWritten / size }
}

export async function* readText(file: TableFile, options: TableOptions): AsyncGenerator<TextPiece> {
  if (file.gzip) return yield* readGzipped(file, options)
  // Opened only once the encoding is known to be one.
  const chunks = { [Symbol.asyncIterator]: () => createReadStream(file.path)[Symbol.asyncIterator]() }
  yield* decodeText(chunks, (await stat(file.path)).size, options)
}

/** The first piece of a file, from its first character that is not a space. It shows the format. */
export async function startOfText(file: TableFile, options: TableOptions): Promise<string> {
  for await (const { text } of readText(file, options)) return text.trimStart()
  return ''
}

/** Streams a text file through `split`. */
export async function* splitTextFile(
  file: TableFile,
  options: TableOptions,
  split: RowSplitter,
): AsyncGenerator<RawBatch> {
  let rest = ''
  let rowsRead = 0
  for await (const { text, progress } of readText(file, options)) {
    const found = split(rest + text, false)
    rest = found.rest
    rowsRead += found.rows.length
    yield { rows: found.rows, progress }
    if (rest.length > TABLE_LIMITS.rowCharacters) {
      const limit = count(TABLE_LIMITS.rowCharacters)
      throw pastLimit(file.name, `has over ${limit} characters in row ${rowsRead + 1}. Is a quote there never closed?`)
    }
  }
  yield { rows: split(rest, true).rows, progress: 1 }
}
