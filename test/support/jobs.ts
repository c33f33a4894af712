import { vi } from 'vitest'
import type { Client } from '../../apps/api/src/cli/client.ts'
import type { Platform } from '../../apps/api/src/platform/platform.ts'

/** Waits until the dataset's latest job is part of the way through a stage, and returns its id. */
export function jobAt(client: Client, dataset: string, stage: RegExp) {
  type Jobs = { dataset: { jobs: { nodes: { id: string; stage: string | null; progress: number | null }[] } } | null }
  async function look() {
    const found = await client.query<Jobs>(
      `{ dataset(slug: "${dataset}") { jobs(first: 1) { nodes { id stage progress } } } }`,
    )
    const job = found.dataset?.jobs.nodes[0]
    return job?.progress && stage.test(job.stage ?? '') ? job.id : undefined
  }
  return vi.waitUntil(look, { timeout: 120_000, interval: 20 }) as Promise<string>
}

/** As if the minute had passed after which a silent job counts as dead. */
export const skipSilence = ({ prisma }: Platform) =>
  prisma.job.updateMany({ where: { state: 'RUNNING' }, data: { heartbeatAt: new Date(0) } })
