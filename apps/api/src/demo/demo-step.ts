import { applyChange } from '../imports/apply-change.ts'
import type { Change } from '../imports/change.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { Population } from './population.ts'

/** Adds one part of the demo to the job's dataset, unless it is there already. */
export type DemoStep = (job: RunningJob, population: Population) => Promise<void>

type DemoChange = Pick<Change, 'unit' | 'keys' | 'columns' | 'part' | 'storeFiles'>

export async function wasStored(job: RunningJob, title: string): Promise<boolean> {
  const where = { dataset: { slug: job.datasetSlug }, summary: { startsWith: `${title}:` } }
  return (await job.platform.prisma.revision.count({ where })) > 0
}

/**
 * Stores a change as any import does. The dataset's history shows whether that was done before, so that a repeat is
 * quick and leaves alone what the user has replaced since.
 */
export async function storeOnce(
  job: RunningJob,
  title: string,
  build: () => DemoChange | Promise<DemoChange>,
): Promise<void> {
  if (await wasStored(job, title)) return
  const built = await build()
  const change = { ...built, title, rows: built.keys.length, placeOf: () => ({ file: 'the demo' }) }
  await applyChange(job, change, { dryRun: false, replace: false })
}
