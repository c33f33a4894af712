// yauzl's own reader hands the offsets in a zip to fs.read unchecked. One past 2^53 throws from inside a callback, which
// ends the process or leaves every later read waiting.
import { type FileHandle, open } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { callbackify } from 'node:util'
import yauzl from 'yauzl'

const PIECE_BYTES = 65_536

type Done = (error: Error | null) => void

class BoundedReader extends yauzl.RandomAccessReader {
  constructor(
    private readonly file: FileHandle,
    private readonly size: number,
  ) {
    super()
  }

  private async fill(piece: Buffer, position: number): Promise<Buffer> {
    const isInside = position + piece.length <= this.size
    if (isInside && (await this.file.read(piece, 0, piece.length, position)).bytesRead === piece.length) return piece
    throw new Error('unexpected EOF')
  }

  private async *pieces(start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at < end; at += PIECE_BYTES)
      yield this.fill(Buffer.allocUnsafe(Math.min(PIECE_BYTES, end - at)), at)
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.pieces(start, end), { objectMode: false })
  }

  override read(buffer: Buffer, offset: number, length: number, position: number, done: Done): void {
    callbackify(async () => void (await this.fill(buffer.subarray(offset, offset + length), position)))(done)
  }

  override close(done: Done): void {
    callbackify(() => this.file.close())(done)
  }
}

/** As `yauzl.openPromise`, for a zip that may be damaged anywhere. */
export async function openZipFile(path: string, options?: yauzl.Options): Promise<yauzl.ZipFile> {
  const file = await open(path)
  try {
    const { size } = await file.stat()
    return await yauzl.fromRandomAccessReaderPromise(new BoundedReader(file, size), size, options)
  } catch (error) {
    await file.close()
    throw error
  }
}
