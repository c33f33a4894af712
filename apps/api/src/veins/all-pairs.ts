import type { VeinMatcher } from '@tonemark/vision'
import type { Cores } from '../analysis/all-cores.ts'
import { pairsAmong } from './captures.ts'
import type { Checkpoints } from './checkpoints.ts'

/** A thread gets this many probes and as many references, so that it prepares each template once for many pairs. */
export const TILE = { side: 32 }

export interface Gallery {
  /** Tells its checkpoints from those of the match's other galleries. */
  name: string
  matcher: VeinMatcher
  templates: Uint8Array[]
}

export interface PairSink {
  /** The two are positions among the templates, the lower first. */
  add(probe: number, reference: number, similarity: number): void
  report(pairsDone: number): void
}

/** Compares each template with every later one. A strip of tiles is the unit that is kept for a later job. */
export async function compareAll(
  cores: Cores,
  checkpoints: Checkpoints,
  { name, matcher, templates }: Gallery,
  sink: PairSink,
): Promise<void> {
  const [{ side }, count] = [TILE, templates.length]
  const startsFrom = (first: number): number[] =>
    Array.from({ length: Math.ceil((count - first) / side) }, (_, at) => first + at * side)
  let done = 0

  async function compareStrip(top: number): Promise<Float32Array> {
    const probes = templates.slice(top, top + side)
    const own = pairsAmong(probes.length)
    const strip = new Float32Array(own + probes.length * (count - top - probes.length))
    await cores.each(startsFrom(top), async (left) => {
      sink.report(done)
      const references = left === top ? undefined : templates.slice(left, left + side)
      const tile = await cores.run({ name: 'compareTemplates', args: [matcher, probes, references] })
      strip.set(tile, references ? own + side * (left - top - side) : 0)
      done += tile.length
    })
    return strip
  }

  // Two at a time, so that no thread idles while a strip's last tile is compared.
  await cores.each(
    startsFrom(0),
    async (top) => {
      let computed = false
      const strip = await checkpoints.part(`${name} ${side} ${top}`, () => ((computed = true), compareStrip(top)))
      if (!computed) sink.report((done += strip.length))
      let at = 0
      for (const left of startsFrom(top)) {
        for (let probe = top; probe < Math.min(top + side, count); probe++) {
          const end = Math.min(left + side, count)
          for (let other = Math.max(left, probe + 1); other < end; other++) sink.add(probe, other, strip[at++]!)
        }
      }
    },
    2,
  )
}
