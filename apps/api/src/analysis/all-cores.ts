import { availableParallelism } from 'node:os'
import { eachAtOnce } from '../platform/each-at-once.ts'
import type { Task, TaskName, TaskResult } from './tasks.ts'
import { startPool } from './workload.ts'

export interface Cores {
  run<Name extends TaskName>(task: Task<Name>): Promise<Awaited<TaskResult<Name>>>
  /** By default, enough items at a time to keep every core busy. */
  each<Item>(items: Item[], work: (item: Item) => Promise<void>, concurrency?: number): Promise<void>
}

const NICENESS = 10

/** Threads of their own, one for each core, that yield to the server's and so keep no request waiting. */
export async function withAllCores<T>(signal: AbortSignal, use: (cores: Cores) => Promise<T>): Promise<T> {
  const threads = availableParallelism()
  const pool = await startPool({ maxThreads: threads, niceIncrement: NICENESS })
  return use({
    async run(task) {
      signal.throwIfAborted()
      return pool.run(task)
    },
    each: (items, work, concurrency = threads + 1) => eachAtOnce(items, concurrency, work),
  }).finally(() => pool.destroy())
}
