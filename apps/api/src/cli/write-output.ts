import { createWriteStream } from 'node:fs'
import { lstat, rename, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { Refusal } from '../platform/errors.ts'

interface WholeFile {
  /** For a new file. One that is replaced keeps its own. */
  mode?: number
  /** May refuse the finished draft, or give it another name. */
  check?(draft: string): Promise<string>
}

/** The file appears whole or not at all, and an older one stays until then. */
export async function writeWhole(
  path: string,
  content: AsyncIterable<Uint8Array>,
  { mode, check }: WholeFile = {},
): Promise<void> {
  const old = await lstat(path).catch(() => null)
  if (old && !old.isFile()) throw new Refusal('BAD_INPUT', `${path} is not a plain file. Name one.`)
  const draft = `${path}.${process.pid}.partial`
  const interrupt = new AbortController()
  const stop = (): void => interrupt.abort()
  process.once('SIGINT', stop).once('SIGTERM', stop)
  try {
    await pipeline(content, createWriteStream(draft, { flush: true, mode: old?.mode ?? mode }), {
      signal: interrupt.signal,
    })
    await rename(draft, (await check?.(draft)) ?? path)
  } catch (error) {
    throw new Refusal('BAD_INPUT', `${path} was not written: ${(error as Error).message.replace(draft, path)}`)
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop)
    await rm(draft, { force: true })
  }
}

/** To the file `out` or, without one, to standard output. */
export async function writeOutput(out: string | undefined, content: AsyncIterable<Uint8Array>): Promise<void> {
  if (out) return writeWhole(out, content)
  await pipeline(content, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw new Refusal('CONFLICT', `The export is incomplete: ${error.message}`)
  })
}
