import { randomBinomial } from 'd3-random'
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { mersenne } from 'pure-rand/generator/mersenne'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'

export interface Resampling {
  resamples: number
  seed: number
  /** The interval's coverage, between 0 and 1. */
  level: number
}

export const DEFAULT_RESAMPLING: Resampling = { resamples: 1000, seed: 0, level: 0.95 }

/** Uniform on [0, 1). The same 32-bit seed gives the same numbers on every machine. */
export function seededRandom(seed: number): () => number {
  const generator = mersenne(seed)
  return () => uniformFloat64(generator)
}

/** Picks a whole number below its argument, several times faster than `seededRandom`, with a bias of at most n / 2^32. */
export function seededPicker(seed: number): (below: number) => number {
  const generator = xoroshiro128plus(seed)
  // Its state starts as the seed itself, so neighbouring seeds would begin alike.
  generator.jump()
  return (below) => ((generator.next() >>> 0) * 2 ** -32 * below) | 0
}

/** Fisher and Yates, in place. */
export function shuffle<Item>(items: Item[], random: () => number): Item[] {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1))
    ;[items[at], items[other]] = [items[other]!, items[at]!]
  }
  return items
}

/** One binomial draw takes about as long as picking this many units one by one. */
const PICKS_PER_BINOMIAL = 8

/** The work of one call of a resampler, in units picked. */
export function picksPerResample(kinds: number, units: number): number {
  return Math.min(units, kinds * PICKS_PER_BINOMIAL)
}

/**
 * Given how many units there are of each kind, each call draws as many units with replacement and says how many of
 * each kind it got. That is a multinomial draw, whose time need not grow with the units. The array is reused.
 */
export function resampler(sizes: Int32Array, random: () => number): () => Int32Array {
  const units = sizes.reduce((sum, size) => sum + size, 0)
  const drawn = new Int32Array(sizes.length)

  if (picksPerResample(sizes.length, units) === units) {
    const kindOfUnit = new Int32Array(units)
    let filled = 0
    sizes.forEach((size, kind) => kindOfUnit.fill(kind, filled, (filled += size)))
    return () => {
      drawn.fill(0)
      for (let pick = 0; pick < units; pick++) drawn[kindOfUnit[Math.floor(random() * units)]!]!++
      return drawn
    }
  }

  const binomial = randomBinomial.source(random)
  return () => {
    let picksLeft = units
    let unitsLeft = units
    for (let kind = 0; kind < sizes.length; kind++) {
      drawn[kind] = picksLeft === 0 ? 0 : binomial(picksLeft, sizes[kind]! / unitsLeft)()
      picksLeft -= drawn[kind]!
      unitsLeft -= sizes[kind]!
    }
    return drawn
  }
}
