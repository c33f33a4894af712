import { firstOf, type LooseComparisons } from './comparison-buffer.ts'

export interface Tidied {
  /** Those that are kept, at the front of the same memory. Their samples are positions in `used`. */
  comparisons: LooseComparisons
  /** The samples that are still in a comparison, in the order of their keys. */
  used: number[]
  selfComparisons: number
  failed: number
  /** Comparisons beyond the first of their pair, whether they were dropped or not. */
  repeats: number
}

function keep(comparisons: LooseComparisons, isKept: (at: number) => boolean): LooseComparisons {
  const { similarity, mated, probe, reference } = comparisons
  let kept = 0
  for (let at = 0; at < similarity.length; at++) {
    if (!isKept(at)) continue
    similarity[kept] = similarity[at]!
    mated[kept] = mated[at]!
    if (probe.length > 0) {
      probe[kept] = probe[at]!
      reference[kept] = reference[at]!
    }
    kept++
  }
  return firstOf(comparisons, kept)
}

function renumber({ probe, reference }: LooseComparisons, numberOf: Int32Array): void {
  for (let at = 0; at < probe.length; at++) {
    probe[at] = numberOf[probe[at]!]!
    reference[at] = numberOf[reference[at]!]!
  }
}

/** Visits each comparison whose pair came earlier, in either order. A counting sort by the lower sample keeps it linear. */
function forEachRepeat({ probe, reference }: LooseComparisons, samples: number, visit: (at: number) => void): void {
  const next = new Int32Array(samples + 1)
  for (let at = 0; at < probe.length; at++) next[Math.min(probe[at]!, reference[at]!) + 1]!++
  for (let sample = 0; sample < samples; sample++) next[sample + 1]! += next[sample]!
  const order = new Int32Array(probe.length)
  for (let at = 0; at < probe.length; at++) order[next[Math.min(probe[at]!, reference[at]!)]!++] = at

  const lastPartner = new Int32Array(samples).fill(-1)
  for (let place = 0, lower = 0; place < order.length; place++) {
    while (place === next[lower]) lower++
    const at = order[place]!
    const higher = probe[at]! + reference[at]! - lower
    if (lastPartner[higher] === lower) visit(at)
    lastPartner[higher] = lower
  }
}

/**
 * Leaves out what is no comparison, and numbers the samples so that the order of a file's rows leaves no trace.
 * `sampleOf` turns the numbers that `all` has into positions in `sampleKeys`.
 */
export function tidyComparisons(
  all: LooseComparisons,
  sampleOf: Int32Array,
  sampleKeys: string[],
  dropRepeats: boolean,
): Tidied {
  const { similarity, probe, reference } = all
  const counts = { selfComparisons: 0, failed: 0, repeats: 0 }
  const isUsed = new Uint8Array(sampleKeys.length)
  renumber(all, sampleOf)
  let comparisons = keep(all, (at) => {
    const hasSamples = probe.length > 0
    if (hasSamples && probe[at] === reference[at]) counts.selfComparisons++
    else if (Number.isNaN(similarity[at])) counts.failed++
    else {
      if (hasSamples) isUsed[probe[at]!] = isUsed[reference[at]!] = 1
      return true
    }
    return false
  })

  forEachRepeat(comparisons, sampleKeys.length, (at) => {
    counts.repeats++
    if (dropRepeats) similarity[at] = NaN
  })
  if (dropRepeats) comparisons = keep(comparisons, (at) => !Number.isNaN(similarity[at]))

  const used = [...sampleKeys.keys()].filter((sample) => isUsed[sample])
  used.sort((a, b) => (sampleKeys[a]! < sampleKeys[b]! ? -1 : 1))
  const positionOf = new Int32Array(sampleKeys.length)
  used.forEach((sample, position) => (positionOf[sample] = position))
  renumber(comparisons, positionOf)
  return { comparisons, used, ...counts }
}
