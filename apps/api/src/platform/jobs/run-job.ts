import type { Job, JobState, Prisma } from '../../generated/prisma/client.ts'
import { currentViewer } from '../auth/viewer.ts'
import { describeError } from '../describe-error.ts'
import type { Metrics } from '../metrics.ts'
import type { Platform } from '../platform.ts'
import type { JobKind } from './job-kind.ts'

const HEARTBEAT_MS = 400

type Outcome = Prisma.JobUpdateManyMutationInput & { state: JobState }

/** Several deliveries of one job are harmless: only one of them takes it out of the queued state. */
async function claim(platform: Platform, id: string): Promise<Job | undefined> {
  const [job] = await platform.prisma.job.updateManyAndReturn({
    where: { id, state: 'QUEUED' },
    data: { state: 'RUNNING', attempts: { increment: 1 }, heartbeatAt: new Date() },
  })
  return job
}

/** Runs a queued job and records how it ended. If `shutdown` interrupts it, it is queued again. */
export async function runJob(
  platform: Platform,
  kinds: JobKind[],
  id: string,
  shutdown: AbortSignal,
  metrics?: Metrics,
): Promise<void> {
  const job = await claim(platform, id)
  if (!job) return
  const start = performance.now()
  platform.log.info({ job: id, kind: job.kind, attempt: job.attempts }, 'Job started')
  const thisAttempt = { id, attempts: job.attempts, state: 'RUNNING' } as const
  const stop = new AbortController()
  const signal = AbortSignal.any([stop.signal, shutdown])
  let status: { stage?: string; progress?: number | null } = {}

  async function beat(): Promise<void> {
    const { count } = await platform.prisma.job.updateMany({
      where: { ...thisAttempt, cancelRequested: false },
      data: { ...status, heartbeatAt: new Date() },
    })
    if (count === 0) stop.abort()
  }
  const heartbeat = setInterval(() => beat().catch((err) => platform.log.warn({ err }, 'No heartbeat')), HEARTBEAT_MS)

  let outcome: Outcome
  try {
    const kind = kinds.find(({ name }) => name === job.kind)
    if (!kind) throw new Error(`No job of kind ${job.kind}`)
    const viewer = await currentViewer(platform, job.userId)
    const report = (stage: string, progress?: number): void => {
      signal.throwIfAborted()
      status = { stage, progress: progress ?? null }
    }
    const result = await kind.run(
      { id, platform, viewer, datasetSlug: job.datasetSlug, signal, report },
      job.input as never,
    )
    outcome = { state: 'SUCCEEDED', result, finishedAt: new Date() }
  } catch (error) {
    if (stop.signal.aborted) outcome = { state: 'CANCELLED', finishedAt: new Date() }
    else if (shutdown.aborted) outcome = { state: 'QUEUED', attempts: job.attempts - 1 }
    else outcome = { state: 'FAILED', error: describeError(error, platform.log) as object, finishedAt: new Date() }
  } finally {
    clearInterval(heartbeat)
  }
  await platform.prisma.job.updateMany({ where: thisAttempt, data: { stage: null, progress: null, ...outcome } })
  const [labels, seconds] = [{ kind: job.kind, state: outcome.state }, (performance.now() - start) / 1000]
  metrics?.jobs.observe(labels, seconds)
  platform.log.info({ job: id, ...labels, seconds: Math.round(seconds) }, 'Job ended')
}
