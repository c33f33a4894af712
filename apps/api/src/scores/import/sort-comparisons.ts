import type { Comparisons, Scores } from '@tonemark/core'
import type { LooseComparisons } from './comparison-buffer.ts'

/** Up to this many, insertion is quicker than partition. */
const SHORT_RUN = 12

function swap({ similarity, probe, reference }: Comparisons, a: number, b: number): void {
  const score = similarity[a]!
  similarity[a] = similarity[b]!
  similarity[b] = score
  if (probe.length === 0) return
  const one = probe[a]!
  probe[a] = probe[b]!
  probe[b] = one
  const other = reference[a]!
  reference[a] = reference[b]!
  reference[b] = other
}

/** Below 0 if the comparison `at` comes before the one given, and above 0 if after. */
const orderOf = (all: Comparisons, at: number, similarity: number, probe: number, reference: number): number =>
  all.similarity[at]! - similarity || all.probe[at]! - probe || all.reference[at]! - reference

/**
 * Hoare's quicksort. The built-in sort cannot carry other vectors along, and sorting indexes would double the memory.
 * The order is total, so random pivots leave no trace, and no file can make it slow.
 */
function sortRange(all: Comparisons, low: number, high: number): void {
  const { similarity, probe, reference } = all
  while (high - low > SHORT_RUN) {
    const pivot = low + Math.floor(Math.random() * (high - low + 1))
    const score = similarity[pivot]!
    const one = probe[pivot]!
    const other = reference[pivot]!
    let left = low
    let right = high
    while (left <= right) {
      while (orderOf(all, left, score, one, other) < 0) left++
      while (orderOf(all, right, score, one, other) > 0) right--
      if (left <= right) swap(all, left++, right--)
    }
    sortRange(all, low, right)
    low = left
  }
  for (let next = low + 1; next <= high; next++) {
    for (let at = next; at > low && orderOf(all, at - 1, similarity[at]!, probe[at]!, reference[at]!) > 0; at--) {
      swap(all, at - 1, at)
    }
  }
}

function sorted({ similarity, probe, reference }: Comparisons, from: number, to: number): Comparisons {
  const part = {
    similarity: similarity.subarray(from, to),
    probe: probe.subarray(from, to),
    reference: reference.subarray(from, to),
  }
  if (probe.length > 0) sortRange(part, 0, to - from - 1)
  else part.similarity.sort()
  return part
}

/**
 * Parts the mated from the non-mated and sorts each in place: by similarity, then probe, then reference. With
 * `identityOf`, a pair is mated if its samples have the same identity, whatever `all.mated` says.
 */
export function sortComparisons(all: LooseComparisons, identityOf: Int32Array | null): Scores {
  const { similarity, probe, reference } = all
  const vectors = { similarity, probe, reference }
  let mated = 0
  for (let at = 0; at < similarity.length; at++) {
    const isMated = identityOf ? identityOf[probe[at]!] === identityOf[reference[at]!] : all.mated[at]
    if (isMated) swap(vectors, at, mated++)
  }
  return { mated: sorted(vectors, 0, mated), nonMated: sorted(vectors, mated, similarity.length) }
}
