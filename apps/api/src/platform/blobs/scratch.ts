import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { nullIfMissing } from './blob-store.ts'

const DAY = 24 * 60 * 60 * 1000

/** A folder of files on their way into or out of a store. Several processes may share it. */
export class Scratch {
  constructor(private readonly folder: string) {}

  /** `use` gets a free path, and whatever it leaves there is removed. */
  async withPath<T>(use: (path: string) => Promise<T>): Promise<T> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const path = join(this.folder, randomUUID())
    try {
      return await use(path)
    } finally {
      await rm(path, { force: true })
    }
  }

  async removeAbandoned(): Promise<void> {
    for (const name of (await readdir(this.folder).catch(nullIfMissing)) ?? []) {
      const path = join(this.folder, name)
      const file = await stat(path).catch(nullIfMissing)
      if (file && file.mtimeMs < Date.now() - DAY) await rm(path, { force: true })
    }
  }
}
