import type { Snapshot } from '../analysis/snapshot.ts'
import { WORKER_THREADS } from '../analysis/workload.ts'
import { photoHashes } from '../images/photos.ts'
import { eachAtOnce } from '../platform/each-at-once.ts'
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
  // One photo waits, so that no thread idles. More would keep analyses waiting for the same threads.
  await eachAtOnce(pending, WORKER_THREADS + 1, async (hash) => {
    job.report('Measuring photos', done / hashes.length)
    await measureOne(hash)
    done++
  })
  return pending.length
}
