import pMap from 'p-map'
import type { Snapshot } from '../analysis/snapshot.ts'
import { WORKER_THREADS } from '../analysis/workload.ts'
import { photoHashes } from '../images/photos.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { Outcomes } from './outcomes.ts'

/** Measures each file that has no outcome, and gives how many it opened. */
export async function measurePending(
  job: RunningJob,
  snapshot: Snapshot,
  outcomes: Outcomes<string>,
  measureOne: (hash: string) => Promise<void>,
): Promise<number> {
  const hashes = [...new Set(await photoHashes(snapshot))].filter(Boolean)
  // An unreadable file is tried again, since it may have been restored.
  const pending = hashes.filter((hash) => !outcomes.has(hash) || outcomes.get(hash) === 'UNREADABLE')
  let done = hashes.length - pending.length
  const running = new Set<Promise<void>>()
  async function measure(hash: string): Promise<void> {
    job.report('Measuring photos', done / hashes.length)
    const work = measureOne(hash)
    running.add(work)
    await work.finally(() => running.delete(work))
    done++
  }
  // One photo waits, so that no thread idles. More would keep analyses waiting for the same threads.
  await pMap(pending, measure, { concurrency: WORKER_THREADS + 1 }).finally(() => Promise.allSettled(running))
  return pending.length
}
