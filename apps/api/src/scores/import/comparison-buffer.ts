/// <reference lib="es2024.sharedmemory" />
import { Refusal } from '../../platform/errors.ts'
import { count } from '../../tables/limits.ts'
import { SCORE_LIMITS } from '../limits.ts'

/** Comparisons in no order. They are in shared memory, so that a worker thread can rearrange them in place. */
export interface LooseComparisons {
  /** NaN for a failed comparison. */
  similarity: Float64Array
  /** 1 or 0. */
  mated: Uint8Array
  /** Both are empty where there are no samples. */
  probe: Int32Array
  reference: Int32Array
}

export const tooManyComparisons = (): Refusal =>
  new Refusal('LIMIT_EXCEEDED', `A score set has at most ${count(SCORE_LIMITS.comparisons)} comparisons.`)

const GROWTH = 2 ** 18

/** It reserves addresses for the limit, and takes memory only as it grows, so nothing is ever copied. */
const reserve = (bytesEach: number): SharedArrayBuffer =>
  new SharedArrayBuffer(0, { maxByteLength: SCORE_LIMITS.comparisons * bytesEach })

export const firstOf = (
  { similarity, mated, probe, reference }: LooseComparisons,
  length: number,
): LooseComparisons => ({
  similarity: similarity.subarray(0, length),
  mated: mated.subarray(0, length),
  probe: probe.subarray(0, length),
  reference: reference.subarray(0, length),
})

/** Gathers comparisons whose number is not known in advance. */
export class ComparisonBuffer {
  length = 0
  private readonly memory = { similarity: reserve(8), mated: reserve(1), probe: reserve(4), reference: reserve(4) }
  private room: LooseComparisons

  constructor(private readonly hasSamples: boolean) {
    this.room = this.grownTo(0)
  }

  add(similarity: number, mated: number, probe: number, reference: number): void {
    if (this.length === this.room.mated.length) this.grow()
    const { room } = this
    const at = this.length++
    room.similarity[at] = similarity
    room.mated[at] = mated
    if (!this.hasSamples) return
    room.probe[at] = probe
    room.reference[at] = reference
  }

  get comparisons(): LooseComparisons {
    return firstOf(this.room, this.length)
  }

  private grow(): void {
    if (this.length === SCORE_LIMITS.comparisons) throw tooManyComparisons()
    this.room = this.grownTo(Math.min(this.length + GROWTH, SCORE_LIMITS.comparisons))
  }

  private grownTo(length: number): LooseComparisons {
    const { similarity, mated, probe, reference } = this.memory
    const pairs = this.hasSamples ? length : 0
    similarity.grow(length * 8)
    mated.grow(length)
    probe.grow(pairs * 4)
    reference.grow(pairs * 4)
    return {
      similarity: new Float64Array(similarity, 0, length),
      mated: new Uint8Array(mated, 0, length),
      probe: new Int32Array(probe, 0, pairs),
      reference: new Int32Array(reference, 0, pairs),
    }
  }
}
