import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, rmSync, statfsSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** A real file system that can fill up. It is mounted in one process's own namespace, and goes with that process. */
export async function smallDisk(megabytes: number) {
  const script = 'mount -t tmpfs -o "size=$1m" tmpfs "$0" && echo mounted && exec cat'
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, tmpdir(), String(megabytes)])
  onTestFinished(() => void holder.stdin.end())
  await once(holder.stdout, 'data')
  const folder = join(`/proc/${holder.pid}/root`, tmpdir())
  const ballast = join(folder, 'ballast')
  return {
    folder,
    fill(leftBytes = 0) {
      const { bavail, bsize } = statfsSync(folder)
      appendFileSync(ballast, Buffer.alloc(bavail * bsize - leftBytes))
    },
    free: () => rmSync(ballast),
  }
}
