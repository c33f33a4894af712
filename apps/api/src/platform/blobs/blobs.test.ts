import { createHash, randomUUID } from 'node:crypto'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import pMap from 'p-map'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { weedPath } from '../../../../../test/support/requirements.ts'
import { startS3 } from '../../../../../test/support/s3.ts'
import { readConfig } from '../config.ts'
import type { BlobStore } from './blob-store.ts'
import { openBlobs } from './open-blobs.ts'

const configOf = (env: object) => readConfig({ NODE_ENV: 'test', ...env })

describe.each(weedPath ? ['folder', 'S3'] : ['folder'])('blobs in a %s store', { timeout: 180_000 }, (kind) => {
  const dataFolder = mkdtempSync(join(tmpdir(), 'tonemark-blobs-'))
  let s3: Awaited<ReturnType<typeof startS3>> | undefined
  let blobs: BlobStore
  beforeAll(async () => {
    s3 = kind === 'S3' ? await startS3() : undefined
    const env = s3?.env('a/prefix/') ?? {}
    for (const [name, value] of Object.entries<string>(env)) vi.stubEnv(name, value)
    blobs = await openBlobs(configOf({ TONEMARK_DATA: dataFolder, ...env }))
  }, 180_000)
  afterAll(async () => {
    await s3?.stop()
    rmSync(dataFolder, { recursive: true })
  })
  async function keysUnder(prefix: string) {
    const keys = []
    for await (const { key, bytes } of blobs.list(prefix)) keys.push(`${key} ${bytes}`)
    return keys.sort()
  }

  test.each([0, 100, 11e6])('%i bytes come back by every way of reading', async (bytes) => {
    const content = Buffer.alloc(bytes, randomUUID())
    const hash = createHash('sha256').update(content).digest('hex')
    expect(await blobs.put([content.subarray(0, 7), content.subarray(7)], (hash) => `read/${hash}`)).toEqual({
      hash,
      bytes,
    })
    const key = `read/${hash}`
    const copies = [
      blobs.read(key),
      blobs.readSmall(key),
      buffer(blobs.stream(key)),
      blobs.withFile(key, async (path) => readFileSync(path)),
    ]
    expect((await Promise.all(copies)).map((copy) => copy.equals(content))).toEqual([true, true, true, true])
  })

  test('content that breaks off leaves nothing', async () => {
    async function* broken() {
      yield Buffer.from('half')
      throw new Error('Cut off')
    }
    await expect(blobs.put(broken(), () => 'broken')).rejects.toThrow('Cut off')
    expect(await blobs.has('broken')).toBe(false)
    await expect(blobs.read('broken')).rejects.toThrow()
    expect(readdirSync(join(dataFolder, s3 ? 'scratch' : 'blobs/incoming'))).toEqual([])
  })

  test('a prefix is whole parts of a key, and may hold more than a page of blobs', async () => {
    const keys = Array.from({ length: 1005 }, (_, at) => `sets/1/${at % 3}/${at}`)
    await pMap([...keys, 'sets/10/a', 'sets/10/b'], (key) => blobs.put([Buffer.from('ab')], () => key), {
      concurrency: 8,
    })
    expect(await keysUnder('sets/1')).toEqual(keys.map((key) => `${key} 2`).sort())
    for (const key of ['sets/1', 'sets/10/b', 'sets/none']) await blobs.remove(key)
    expect(await keysUnder('sets')).toEqual(['sets/10/a 2'])
  })
})

test.each([
  [{ TONEMARK_S3_URL: 'https://photos.example.org' }, 'must look like s3://'],
  [{ TONEMARK_S3_ENDPOINT: 'https://s3.example.org' }, 'must look like s3://'],
  [{ TONEMARK_S3_URL: 's3://photos', TONEMARK_S3_ENDPOINT: 's3.example.org' }, 'must look like https://'],
])('%o is refused', (env, message) => expect(() => configOf(env)).toThrow(message))
