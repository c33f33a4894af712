import { availableParallelism } from 'node:os'
import type { Piscina } from 'piscina'
import { Refusal } from '../platform/errors.ts'
import type { Context } from '../platform/graphql/context.ts'
import { packagePath } from '../platform/package-path.ts'
import runTask, { type Task, type TaskName, type TaskResult } from './tasks.ts'

// A step is about one multiplication and addition; a core does some hundreds of millions a second.
/** What one request may do on the thread that serves all the others. */
const INLINE_STEPS = 10_000_000
/** What one request may do in all. */
export const MAX_STEPS = 10_000_000_000
/** What one request may spend on listing groups and images, which cannot move to another thread. */
const MAX_LISTING_STEPS = 2_000_000_000

/** To visit one unit or rating, to sort or group it, and to put one group or figure into a response. */
export const STEPS_TO_COUNT_UNIT = 10
export const STEPS_TO_SORT_UNIT = 100
export const STEPS_TO_LIST_ITEM = 50_000

const WORKER_ENTRY = import.meta.url.endsWith('.ts')
  ? 'apps/api/src/analysis/tasks-from-source.js'
  : 'apps/api/dist/analysis-tasks.js'

/** One core is left to the server. */
export const WORKER_THREADS = Math.max(1, availableParallelism() - 1)

/** Started by the first heavy task. */
let pool: Promise<Piscina> | undefined

/** Idle threads do not keep the process alive. */
export async function startPool(options: { maxThreads?: number; niceIncrement?: number } = {}): Promise<Piscina> {
  const { Piscina } = await import('piscina')
  return new Piscina({
    filename: packagePath(WORKER_ENTRY),
    minThreads: 0,
    maxThreads: WORKER_THREADS,
    idleTimeout: 60_000,
    ...options,
  })
}

/** For jobs and chores, whose work no request has to wait for. */
export const runInWorker = async <Name extends TaskName>(task: Task<Name>): Promise<TaskResult<Name>> =>
  (await (pool ??= startPool())).run(task)

const TOO_MUCH_RESAMPLING = new Refusal(
  'LIMIT_EXCEEDED',
  'This request needs too much resampling. Ask for fewer resamples, groups or intervals at a time.',
  { field: 'resampling' },
)

/** The arithmetic of one request. Its first light tasks run at once, and the rest in worker threads. */
export class Workload {
  private static readonly byRequest = new WeakMap<Context, Workload>()
  private steps = 0
  private listingSteps = 0

  /** A job may be allowed the work of several requests. Once `signal` fires, no further task starts. */
  constructor(
    private readonly requests = 1,
    private readonly signal?: AbortSignal,
  ) {}

  static of(context: Context): Workload {
    if (!Workload.byRequest.has(context)) Workload.byRequest.set(context, new Workload())
    return Workload.byRequest.get(context)!
  }

  /** A query's cost is judged before its lists' lengths are known, so work that repeats for each item is counted here. */
  chargeListing(steps: number): void {
    this.listingSteps += steps
    if (this.listingSteps <= MAX_LISTING_STEPS * this.requests) return
    throw new Refusal('LIMIT_EXCEEDED', 'This request lists too many groups, sweeps or images. Ask for less at once.')
  }

  async run<Name extends TaskName>(
    task: Task<Name>,
    steps: number,
    tooMuch = TOO_MUCH_RESAMPLING,
  ): Promise<TaskResult<Name>> {
    this.signal?.throwIfAborted()
    if (this.steps + steps > MAX_STEPS * this.requests) throw tooMuch
    this.steps += steps
    return this.steps <= INLINE_STEPS ? runTask(task) : runInWorker(task)
  }
}
