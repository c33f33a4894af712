import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

export interface StoredBlob {
  /** SHA-256, in hex. */
  hash: string
  bytes: number
}

export interface ListedBlob {
  key: string
  bytes: number
}

/** Files by key. Keys are made by the server, never by a user. A blob appears whole or not at all. */
export interface BlobStore {
  /** Stores `content` under the key that `keyOf` makes from its hash. */
  put(content: Bytes, keyOf: (hash: string) => string): Promise<StoredBlob>
  has(key: string): Promise<boolean>
  read(key: string): Promise<Buffer>
  /** For a file that a rater is waiting for. */
  readSmall(key: string): Promise<Buffer>
  stream(key: string): Readable
  /** For readers that must seek. The path is valid only during `use`. */
  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T>
  /** All that lie under a prefix, which is whole parts of a key. */
  list(prefix: string): AsyncIterable<ListedBlob>
  /** Removes a blob, or all that lie under a prefix. */
  remove(key: string): Promise<void>
  /** Removes what killed writers left. */
  removeAbandoned(): Promise<void>
}

/** Writes a file that only its owner may read. With `flush`, it is on the disk when this returns. */
export async function writeMeasured(content: Bytes, path: string, { flush }: { flush: boolean }): Promise<StoredBlob> {
  const digest = createHash('sha256')
  let bytes = 0
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      digest.update(chunk)
      bytes += chunk.length
      yield chunk
    }
  }
  await pipeline(measured(), createWriteStream(path, { flush, mode: 0o600 }))
  return { hash: digest.digest('hex'), bytes }
}

/** For `catch`: a file that is gone gives null. */
export function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT') return null
  throw error
}
