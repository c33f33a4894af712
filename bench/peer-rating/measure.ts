// The rating budget's work, done with another tool. Only the check of what was stored can fail.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { type Finding, sameAnswer, timed } from '../benchmark.ts'
import { latency, pace, percentile, type Step } from '../pace.ts'
import { ServerFault } from './session.ts'

/** The variables are for a trial at a small size. */
const IMAGES = Number(process.env.TONEMARK_BENCH_IMAGES ?? 100_000)
const RATERS = Number(process.env.TONEMARK_BENCH_RATERS ?? 50)

const SECONDS = { load: 180, alone: 10, crowd: 30, fewer: 15, patience: 10, check: 15, whole: 290 }
/** The share of the rate under overload that is asked of a peer next. A queue grows fast as it nears the whole. */
const HEADROOM = 0.7

/** One rater's requests. An item is named by the tool's own id. */
export interface Rater {
  submit(item: string): Promise<unknown>
  next(): Promise<{ item: string; image: string }>
  download(image: string): Promise<unknown>
}

export interface Loaded {
  raters: Rater[]
  /** For each rater, the items that the tool's store holds their answer for. */
  stored(): string[][]
}

/** Starts a tool in an empty folder, until `stop` aborts, and loads the workload. */
export type Peer = (folder: string, images: number, raters: number, stop: AbortSignal) => Promise<Loaded>

class Crowd {
  private readonly sent: string[][]
  private readonly steps: Step[] = []
  private repeated = 0
  private firstFault = ''

  /** No request is started once `late` aborts. */
  constructor(
    private readonly tool: Loaded,
    private readonly late: AbortSignal,
  ) {
    this.sent = tool.raters.map(() => [])
  }

  private async insist<Result>(request: () => Promise<Result>): Promise<Result> {
    for (;;) {
      this.late.throwIfAborted()
      try {
        return await request()
      } catch (error) {
        if (!(error instanceof ServerFault) || this.late.aborted) throw error
        this.repeated++
        this.firstFault ||= error.message
        await setTimeout(100)
      }
    }
  }

  /** The steps of the first `count` raters, each with an item on show. */
  private async seat(count: number): Promise<Step[]> {
    for (let at = this.steps.length; at < count; at++) {
      const rater = this.tool.raters[at]!
      let shown = await this.insist(() => rater.next())
      this.steps.push(async () => {
        await this.insist(() => rater.submit(shown.item))
        this.sent[at]!.push(shown.item)
        shown = await this.insist(() => rater.next())
        await this.insist(() => rater.download(shown.image))
      })
    }
    return this.steps.slice(0, count)
  }

  /** One step straight after another, so that there is no queue. The first is not timed. */
  async alone(): Promise<number[]> {
    const step = (await this.seat(1))[0]!
    await step()
    const times: number[] = []
    const end = performance.now() + 1000 * SECONDS.alone
    while (performance.now() < end && times.length < 50) times.push(1000 * (await timed(step)).seconds)
    return times
  }

  async together(count: number, seconds: number): Promise<{ finding: Finding; rate: number; keptUp: boolean }> {
    const steps = await this.seat(count)
    const [sentBefore, repeatedBefore] = [this.sent.flat().length, this.repeated]
    const run = await timed(() => pace(steps, () => setTimeout(1000 * seconds), 1000 * SECONDS.patience))
    const { times, unfinished } = run.result
    const rate = (this.sent.flat().length - sentBefore) / run.seconds
    const finding = latency(`${count} at one a second, for ${seconds} s`, times)
    if (unfinished > 0) {
      finding.measured += `; these are lower bounds, as ${unfinished} were given up ${SECONDS.patience} s later`
    }
    finding.measured += `; achieved ${rate.toFixed(1)} ratings a second`
    const repeated = this.repeated - repeatedBefore
    if (repeated > 0) finding.measured += `; ${repeated} requests failed and were sent again (${this.firstFault})`
    return { finding, rate, keptUp: unfinished === 0 && percentile(times, 0.5) <= 1000 }
  }

  /** An item that a rater was given twice counts as lost. A rating that was never acknowledged is not looked for. */
  allStored(): Finding {
    const stored = this.tool.stored()
    const differences: string[] = []
    for (const [rater, items] of this.sent.entries()) {
      const found = new Set(items.filter((item) => stored[rater]!.includes(item))).size
      if (found < items.length) differences.push(`rater ${rater}: ${found} of ${items.length}`)
    }
    return sameAnswer(`Ratings stored, beside the ${this.sent.flat().length} sent`, differences)
  }
}

/** Returns whether to try fewer images: the peer did not keep up with every rater, and there is time to load again. */
async function* atSize(peer: Peer, folder: string, images: number, end: number): AsyncGenerator<Finding, boolean> {
  const left = (): number => Math.max(Math.floor((end - performance.now()) / 1000 - SECONDS.check), 0)
  const stop = new AbortController()
  const late = AbortSignal.timeout(1000 * left())
  const allowed = Math.min(SECONDS.load, left())
  const timer = (seconds: number): Promise<undefined> => setTimeout(1000 * seconds, undefined, { signal: stop.signal })
  const what = `Starting, signing up ${RATERS} raters and loading ${images.toLocaleString('en')} images`
  try {
    mkdirSync(folder)
    const load = await Promise.race([timed(() => peer(folder, images, RATERS, stop.signal)), timer(allowed)])
    yield { what, measured: load ? `${load.seconds.toFixed(0)} s` : `given up after ${allowed} s` }
    if (!load) return left() > SECONDS.crowd

    const crowd = new Crowd(load.result, late)
    const inTime = <Result>(work: Promise<Result>): Promise<Result> =>
      Promise.race([work, timer(left() + 1).then(() => Promise.reject(late.reason))])
    let keptUp = false
    try {
      const alone = await inTime(crowd.alone())
      yield latency('One rater alone', alone)
      for (let count = percentile(alone, 0.5) <= 1000 ? RATERS : 0; count > 0;) {
        const run = await inTime(crowd.together(count, count === RATERS ? SECONDS.crowd : SECONDS.fewer))
        yield run.finding
        if (count === RATERS) keptUp = run.keptUp
        count = run.keptUp ? 0 : Math.min(Math.max(Math.floor(HEADROOM * run.rate), 1), count - 1)
      }
    } catch (error) {
      if (!late.aborted) throw error
      yield { what: 'The next run', measured: `given up, to end within ${SECONDS.whole} s` }
    }
    yield crowd.allStored()
    return !keptUp && left() > load.seconds + SECONDS.crowd + SECONDS.patience
  } finally {
    stop.abort()
  }
}

/** A peer that falls behind is run with fewer raters until it keeps up, and then with a tenth of the images. */
export async function* measure(peer: Peer, folder: string): AsyncIterable<Finding> {
  const end = performance.now() + 1000 * SECONDS.whole
  for (let images = IMAGES; ; images = Math.floor(images / 10)) {
    const again = yield* atSize(peer, join(folder, `images-${images}`), images, end)
    if (!again || images < 10_000) return
  }
}
