import { mkdir, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { Platform } from '../platform/platform.ts'

const rootOf = ({ config }: Platform): string => join(config.dataFolder, 'training')
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true })

/** A trainer's copies of photos lie in the data folder, for as long as `use` takes. */
export async function withWorkFolder<T>(job: RunningJob, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(rootOf(job.platform), job.id)
  await mkdir(join(folder, 'images'), { recursive: true, mode: 0o700 })
  return use(folder).finally(() => remove(folder))
}

/** Removes what killed jobs left. */
export async function removeOldWork(platform: Platform): Promise<void> {
  await mkdir(rootOf(platform), { recursive: true, mode: 0o700 })
  for (const id of await readdir(rootOf(platform))) {
    const active = await platform.prisma.job.count({ where: { id, state: { in: ['QUEUED', 'RUNNING'] } } })
    if (!active) await remove(join(rootOf(platform), id))
  }
}
