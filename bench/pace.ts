// The timing of the rating benchmarks, for Tonemark and its peers alike: each rater takes one step a second.
import { setTimeout } from 'node:timers/promises'
import type { Finding } from './benchmark.ts'

/** One rater submits a rating, gets the next item, and downloads its image. */
export type Step = () => Promise<unknown>

export interface Paced {
  /** The milliseconds of each step, counted from when it was due, so that a queue shows in full. */
  times: number[]
  /** Steps that were given up. Each is in `times` with its wait until then, which is less than it would have taken. */
  unfinished: number
}

/**
 * Each rater steps at a random moment of each second while `work` lasts, and one who is behind goes straight on.
 * `patience` milliseconds after the work, the steps that have not ended are given up.
 */
export async function pace(raters: Step[], work: () => Promise<unknown>, patience = Infinity): Promise<Paced> {
  const paced: Paced = { times: [], unfinished: 0 }
  const start = performance.now()
  let end = Infinity
  const rating = raters.map(async (step) => {
    for (let second = 0; start + 1000 * second < end; second++) {
      const due = start + 1000 * (second + Math.random())
      if (performance.now() < end + patience) {
        await setTimeout(Math.max(due - performance.now(), 0))
        await step()
      }
      if (due >= end) break
      const now = performance.now()
      paced.times.push(Math.min(now, end + patience) - due)
      if (now >= end + patience) paced.unfinished++
    }
  })
  await Promise.all([work().finally(() => (end = performance.now())), ...rating])
  return paced
}

export const percentile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!

export function latency(what: string, times: number[], p95Budget?: number): Finding {
  const at = (share: number): string => `${percentile(times, share).toFixed(0)} ms`
  const measured = `p50 ${at(0.5)}, p95 ${at(0.95)}, worst ${at(1)}, of ${times.length} ratings`
  if (p95Budget === undefined) return { what, measured }
  const met = percentile(times, 0.95) <= p95Budget
  return { what, measured, budget: { limit: `at most ${p95Budget} ms at p95`, met } }
}
