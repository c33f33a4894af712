import { COMPARISON_KINDS, type Comparisons, type Scores } from '@tonemark/core'
import { giveWay } from '../platform/give-way.ts'

const COMPARISONS_A_TURN = 500_000

export interface Remainder {
  /** In the same order, at the front of the same memory. Their samples are positions in `samples`. */
  scores: Scores
  /** The earlier positions of the samples that are still in a comparison. */
  samples: number[]
  /** How many of the dropped comparisons came beyond the first of their pair. */
  repeatsDropped: number
}

async function inTurns(length: number, visit: (at: number) => void): Promise<void> {
  for (let first = 0; first < length; first += COMPARISONS_A_TURN) {
    const end = Math.min(first + COMPARISONS_A_TURN, length)
    for (let at = first; at < end; at++) visit(at)
    await giveWay()
  }
}

/** Leaves what importing the comparisons without the marked samples would have stored. It overwrites `all`. */
export async function dropSamples(all: Scores, isErased: Uint8Array, countRepeats: boolean): Promise<Remainder> {
  const isUsed = new Uint8Array(isErased.length)
  const droppedPairs: number[] = []

  async function keepOthers({ similarity, probe, reference }: Comparisons): Promise<Comparisons> {
    let kept = 0
    await inTurns(similarity.length, (at) => {
      const [a, b] = [probe[at]!, reference[at]!]
      if (isErased[a] || isErased[b]) {
        if (countRepeats) droppedPairs.push(Math.min(a, b) * isErased.length + Math.max(a, b))
        return
      }
      isUsed[a] = isUsed[b] = 1
      similarity[kept] = similarity[at]!
      probe[kept] = a
      reference[kept++] = b
    })
    return {
      similarity: similarity.subarray(0, kept),
      probe: probe.subarray(0, kept),
      reference: reference.subarray(0, kept),
    }
  }

  const scores = { mated: await keepOthers(all.mated), nonMated: await keepOthers(all.nonMated) }
  const samples = [...isUsed.keys()].filter((sample) => isUsed[sample])
  const positionOf = new Int32Array(isUsed.length)
  samples.forEach((sample, position) => (positionOf[sample] = position))
  for (const vector of COMPARISON_KINDS.flatMap((kind) => [scores[kind].probe, scores[kind].reference])) {
    await inTurns(vector.length, (at) => (vector[at] = positionOf[vector[at]!]!))
  }
  const pairs = Float64Array.from(droppedPairs).sort()
  return { scores, samples, repeatsDropped: pairs.filter((pair, at) => pair === pairs[at - 1]).length }
}
