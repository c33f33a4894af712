import type PgBoss from 'pg-boss'
import type { Job } from '../../generated/prisma/client.ts'
import type { Viewer } from '../auth/viewer.ts'
import { Refusal } from '../errors.ts'
import type { Metrics } from '../metrics.ts'
import type { Platform } from '../platform.ts'
import { type BossDatabase, bossDatabase, QUEUES, startBoss } from './boss.ts'
import type { JobKind } from './job-kind.ts'
import { runJob } from './run-job.ts'

/** The queue of each worker. */
const WORKERS = [QUEUES.usual, QUEUES.usual, QUEUES.long]
const MAX_ATTEMPTS = 3
const MAX_WAITING_PER_USER = 50
const SILENCE_MS = 60_000

export interface JobRequest<Input> {
  title: string
  viewer: Viewer
  dataset: { slug: string; id: number | null }
  input: Input
}

/** Starts jobs and runs them. Until `join` or `work` is called, as in a one-off command, it runs only its own, without pg-boss. */
export class JobQueue {
  private boss?: PgBoss
  private readonly db: BossDatabase
  private readonly workers: string[] = []
  private readonly running = new Set<Promise<void>>()
  private readonly shutdown = new AbortController()

  constructor(
    private readonly platform: Platform,
    private readonly kinds: JobKind[],
    private readonly metrics?: Metrics,
  ) {
    this.db = bossDatabase(platform)
  }

  /** From now on, sends its jobs to the queue that all processes share. */
  async join(): Promise<void> {
    this.boss = await startBoss(this.platform, this.db)
  }

  /** Joins the shared queue, and takes jobs from it. */
  async work(): Promise<void> {
    await this.join()
    for (const queue of WORKERS) {
      this.workers.push(await this.boss!.work<{ id: string }>(queue, ([message]) => this.run(message!.data.id)))
    }
    // No other process can be using the embedded database, so whatever is marked as running there has died.
    await this.recover(this.platform.database.kind === 'embedded' ? 0 : SILENCE_MS)
  }

  /** The job that is doing this work, or is about to. A one-off command knows of none, since it resumes no dead job. */
  async underWay<Input extends object>(
    kind: JobKind<Input>,
    datasetId: number | null,
    input: Input,
  ): Promise<Job | null> {
    if (!this.boss) return null
    const same = { kind: kind.name, datasetId, input: { equals: input } }
    return this.platform.prisma.job.findFirst({
      where: { ...same, state: { in: ['QUEUED', 'RUNNING'] }, cancelRequested: false },
    })
  }

  /** Long work that is under way is not started again: a second job would show no progress, and cancel nothing. */
  async start<Input extends object>(kind: JobKind<Input>, request: JobRequest<Input>): Promise<Job> {
    const { prisma } = this.platform
    const { title, viewer, dataset, input } = request
    const twin = kind.long && (await this.underWay(kind, dataset.id, input))
    if (twin) return twin
    if ((await prisma.job.count({ where: { userId: viewer.userId, state: 'QUEUED' } })) >= MAX_WAITING_PER_USER) {
      throw new Refusal('RATE_LIMITED', `You have ${MAX_WAITING_PER_USER} jobs waiting. Let some finish first.`)
    }
    const job = await prisma.job.create({
      data: { kind: kind.name, title, userId: viewer.userId, datasetSlug: dataset.slug, datasetId: dataset.id, input },
    })
    await this.deliver(job)
    return job
  }

  async deliver({ id, kind }: Pick<Job, 'id' | 'kind'>): Promise<void> {
    if (!this.boss) return void this.run(id)
    const long = this.kinds.some((known) => known.name === kind && known.long)
    await this.boss.send(long ? QUEUES.long : QUEUES.usual, { id }, { singletonKey: id })
    for (const worker of this.workers) this.boss.notifyWorker(worker)
  }

  /** Queues again the jobs whose process has gone silent, and delivers all that wait. */
  async recover(silenceMs = SILENCE_MS): Promise<void> {
    const { job } = this.platform.prisma
    const dead = { state: 'RUNNING', heartbeatAt: { lte: new Date(Date.now() - silenceMs) } } as const
    const finishedAt = new Date()
    const error = {
      code: 'INTERNAL_SERVER_ERROR',
      message: `The server stopped ${MAX_ATTEMPTS} times during this job.`,
    }
    await job.updateMany({ where: { ...dead, cancelRequested: true }, data: { state: 'CANCELLED', finishedAt } })
    await job.updateMany({
      where: { ...dead, attempts: { gte: MAX_ATTEMPTS } },
      data: { state: 'FAILED', error, finishedAt },
    })
    await job.updateMany({ where: dead, data: { state: 'QUEUED' } })
    const queued = await job.findMany({ where: { state: 'QUEUED' }, select: { id: true, kind: true } })
    for (const waiting of queued) await this.deliver(waiting)
  }

  /** Interrupts running jobs; the next start takes them up again. */
  async stop(): Promise<void> {
    this.shutdown.abort()
    for (const queue of Object.values(QUEUES)) await this.boss?.offWork(queue)
    await Promise.all(this.running)
    await this.boss?.stop({ close: false })
    await this.db.idle()
  }

  private async run(id: string): Promise<void> {
    if (this.shutdown.signal.aborted) return
    const run = runJob(this.platform, this.kinds, id, this.shutdown.signal, this.metrics).catch((err) =>
      this.platform.log.error({ err, job: id }, 'Could not record the end of a job'),
    )
    this.running.add(run)
    await run
    this.running.delete(run)
  }
}
