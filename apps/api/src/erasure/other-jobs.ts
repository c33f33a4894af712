// A job that read a dataset before an erasure would write the subject back after it, so the two never overlap. Each
// records itself before it looks for the other.
import { setTimeout } from 'node:timers/promises'
import { trainExperimentJob } from '../experiments/train-experiment.ts'
import type { Prisma } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { matchVeinsJob } from '../veins/match-veins.ts'

export const ERASE_SUBJECT = 'erase-subject'
/** The stage of a job that has read nothing yet. */
export const HELD_UP = 'Waiting for a subject to be erased'

/** After this, the queue too takes a job for dead. */
const SILENCE_MS = 60_000
const LOOK_EVERY_MS = 200

const atWork = (datasetIds: number[]): Prisma.JobWhereInput => ({
  datasetId: { in: datasetIds },
  kind: { not: ERASE_SUBJECT },
  state: 'RUNNING',
  heartbeatAt: { gt: new Date(Date.now() - SILENCE_MS) },
  OR: [{ stage: null }, { stage: { not: HELD_UP } }],
})

/** Waiting hours for one of these would hold up every other job of the dataset. */
export async function requireNoLongJob({ prisma }: Platform, datasetId: number, holdsUp: number[]): Promise<void> {
  const long = [{ kind: trainExperimentJob.name }, { kind: matchVeinsJob.name, datasetId }]
  const job = await prisma.job.findFirst({ where: { AND: [atWork(holdsUp), { OR: long }], cancelRequested: false } })
  if (!job) return
  const which = job.datasetId === datasetId ? `The job "${job.title}"` : "Another dataset's experiment"
  throw new Refusal(
    'CONFLICT',
    `${which} is using these images. Erase the subject once it has ended or been cancelled.`,
  )
}

/** `waiting` may throw, to give up. */
export async function waitForJobs(
  { prisma }: Platform,
  holdsUp: number[],
  waiting: () => Promise<void>,
): Promise<void> {
  while (await prisma.job.count({ where: atWork(holdsUp) })) {
    await waiting()
    await setTimeout(LOOK_EVERY_MS)
  }
}
