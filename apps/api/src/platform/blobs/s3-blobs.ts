import { createReadStream } from 'node:fs'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { NotFound, paginateListObjectsV2, S3 } from '@aws-sdk/client-s3'
import { Upload } from '@aws-sdk/lib-storage'
import pMap from 'p-map'
import type { S3Config } from '../config.ts'
import { Refusal } from '../errors.ts'
import { type BlobStore, type Bytes, type ListedBlob, type StoredBlob, writeMeasured } from './blob-store.ts'
import type { Scratch } from './scratch.ts'

/** A key may follow from its content's hash, and some readers must seek, so files pass through a local folder. */
export class S3Blobs implements BlobStore {
  private readonly client: S3

  constructor(
    private readonly config: S3Config,
    private readonly scratch: Scratch,
  ) {
    // Its notice about future versions of Node would break into the JSON log.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true'
    this.client = new S3({
      region: config.region,
      endpoint: config.endpoint,
      forcePathStyle: config.endpoint !== undefined,
      // Not every S3 server knows the trailing checksums that the SDK would send.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      requestHandler: {
        connectionTimeout: 10_000,
        socketTimeout: 300_000,
        httpAgent: { maxSockets: 256 },
        httpsAgent: { maxSockets: 256 },
      },
    })
  }

  /** So that a wrong setting stops the start, and no missing bucket passes for missing photos. */
  async check(): Promise<void> {
    const { bucket, prefix } = this.config
    await this.client.listObjectsV2({ Bucket: bucket, Prefix: prefix, MaxKeys: 1 }).catch((error: Error) => {
      throw new Refusal('CONFLICT', `Cannot list the bucket "${bucket}" of TONEMARK_S3_URL: ${error.message}`)
    })
  }

  put(content: Bytes, keyOf: (hash: string) => string): Promise<StoredBlob> {
    return this.scratch.withPath(async (draft) => {
      const stored = await writeMeasured(content, draft, { flush: false })
      const params = { ...this.object(keyOf(stored.hash)), Body: createReadStream(draft) }
      await new Upload({ client: this.client, params }).done()
      return stored
    })
  }

  async has(key: string): Promise<boolean> {
    try {
      await this.client.headObject(this.object(key))
      return true
    } catch (error) {
      if (error instanceof NotFound) return false
      throw error
    }
  }

  read(key: string): Promise<Buffer> {
    return buffer(this.content(key))
  }

  readSmall(key: string): Promise<Buffer> {
    return this.read(key)
  }

  stream(key: string): Readable {
    return Readable.from(this.content(key), { objectMode: false })
  }

  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    return this.scratch.withPath(async (path) => {
      await writeMeasured(this.content(key), path, { flush: false })
      return use(path)
    })
  }

  async *list(prefix: string): AsyncIterable<ListedBlob> {
    const { Bucket, Key: Prefix } = this.object(`${prefix}/`)
    for await (const { Contents = [] } of paginateListObjectsV2({ client: this.client }, { Bucket, Prefix })) {
      for (const { Key, Size } of Contents) yield { key: Key!.slice(this.config.prefix.length), bytes: Size! }
    }
  }

  async remove(key: string): Promise<void> {
    const removeOne = async (blob: { key: string }): Promise<void> =>
      void (await this.client.deleteObject(this.object(blob.key)))
    await pMap(this.list(key), removeOne, { concurrency: 16 })
    await removeOne({ key })
  }

  removeAbandoned(): Promise<void> {
    return this.scratch.removeAbandoned()
  }

  private object(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.config.bucket, Key: this.config.prefix + key }
  }

  private async *content(key: string): AsyncGenerator<Uint8Array> {
    yield* (await this.client.getObject(this.object(key))).Body as Readable
  }
}
