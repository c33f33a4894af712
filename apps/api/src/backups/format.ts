// An archive is a tar file: its header, runs of rows, blobs, and last its trailer. docs/backups.md describes each.
import { createHash } from 'node:crypto'
import { z } from 'zod'

export const FORMAT = 1
export const HEADER = 'tonemark.json'
export const TRAILER = 'end.json'

export const rowsEntry = (table: string, run: number): string => `tables/${table}/${run}.jsonl.gz`
export const ROWS_ENTRY = /^tables\/(\w+)\/\d+\.jsonl\.gz$/

/** Uploads lie elsewhere, and are left out. */
export const KEPT_BLOBS = 'datasets'
export const blobEntry = (key: string): string => `blobs/${key}`
/** No part may start with a dot, so no key leads out of the store. */
export const BLOB_ENTRY = /^blobs\/(datasets(?:\/\w[\w.-]*)+)$/

export const headerRule = z.object({
  format: z.number(),
  /** Of the Tonemark that wrote it. */
  version: z.string(),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  /** The names of each table's columns. */
  tables: z.record(z.string(), z.array(z.string())),
  sequences: z.record(z.string(), z.string().regex(/^\d+$/)),
})
export type Header = z.infer<typeof headerRule>

export const trailerRule = z.object({
  seal: z.string(),
  /** Blobs that the rows name, but that the store lacked or held with other content. */
  lost: z.object({ count: z.number(), first: z.array(z.string()) }),
})
export type Trailer = z.infer<typeof trailerRule>

export async function hashOf(content: AsyncIterable<Uint8Array>): Promise<string> {
  const digest = createHash('sha256')
  for await (const chunk of content) digest.update(chunk)
  return digest.digest('hex')
}

/** SHA-256 of the line `HASH  NAME` of each entry before the trailer, as `sha256sum` prints them. It shows damage, not forgery. */
export class Seal {
  private readonly lines = createHash('sha256')

  /** Passes an entry's content on. `done` gets its hash. */
  async *over(
    name: string,
    content: AsyncIterable<Uint8Array> | Uint8Array[],
    done?: (hash: string) => void,
  ): AsyncGenerator<Uint8Array> {
    const digest = createHash('sha256')
    for await (const chunk of content) {
      digest.update(chunk)
      yield chunk
    }
    const hash = digest.digest('hex')
    this.lines.update(`${hash}  ${name}\n`)
    done?.(hash)
  }

  get value(): string {
    return this.lines.copy().digest('hex')
  }
}
