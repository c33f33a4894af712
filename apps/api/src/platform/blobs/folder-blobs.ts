import { createReadStream, readFileSync, statSync } from 'node:fs'
import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import {
  type BlobStore,
  type Bytes,
  type ListedBlob,
  nullIfMissing,
  type StoredBlob,
  writeMeasured,
} from './blob-store.ts'
import { Scratch } from './scratch.ts'

export class FolderBlobs implements BlobStore {
  private readonly scratch: Scratch

  constructor(private readonly folder: string) {
    this.scratch = new Scratch(this.path('incoming'))
  }

  put(content: Bytes, keyOf: (hash: string) => string): Promise<StoredBlob> {
    return this.scratch.withPath(async (draft) => {
      const stored = await writeMeasured(content, draft, { flush: true })
      const path = this.path(keyOf(stored.hash))
      await mkdir(dirname(path), { recursive: true, mode: 0o700 })
      await rename(draft, path)
      await syncFolder(dirname(path))
      return stored
    })
  }

  async has(key: string): Promise<boolean> {
    return statSync(this.path(key), { throwIfNoEntry: false }) !== undefined
  }

  read(key: string): Promise<Buffer> {
    return readFile(this.path(key))
  }

  /** Like `has`, it blocks: on a busy server, each turn of the event loop takes longer than the read. */
  async readSmall(key: string): Promise<Buffer> {
    return readFileSync(this.path(key))
  }

  stream(key: string): Readable {
    return createReadStream(this.path(key))
  }

  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    return use(this.path(key))
  }

  async *list(prefix: string): AsyncIterable<ListedBlob> {
    for (const entry of (await readdir(this.path(prefix), { withFileTypes: true }).catch(nullIfMissing)) ?? []) {
      const key = `${prefix}/${entry.name}`
      if (entry.isDirectory()) yield* this.list(key)
      else {
        const file = await stat(this.path(key)).catch(nullIfMissing)
        if (file) yield { key, bytes: file.size }
      }
    }
  }

  remove(key: string): Promise<void> {
    return rm(this.path(key), { recursive: true, force: true })
  }

  removeAbandoned(): Promise<void> {
    return this.scratch.removeAbandoned()
  }

  private path(key: string): string {
    return join(this.folder, key)
  }
}

/** Makes a rename survive a power cut. Windows cannot open a folder, and journals renames anyway. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path, 'r')
  await folder.sync().finally(() => folder.close())
}
