// A matcher's scores, as every biometric figure takes them. A distance is held negated, so that higher always means more
// alike, and a similarity at or above the threshold is a match. They are held in order, so that a rate is one search.

/** Each ascending. */
export interface Similarities {
  mated: Float64Array
  nonMated: Float64Array
}

export type ComparisonKind = keyof Similarities

/** In the order in which a set is stored and listed. */
export const COMPARISON_KINDS: readonly ComparisonKind[] = ['mated', 'nonMated']

/** Comparisons of one kind, ascending by similarity. */
export interface Comparisons {
  similarity: Float64Array
  /** Positions among the set's samples. Both are empty where the scores came as plain lists. */
  probe: Int32Array
  reference: Int32Array
}

export type Scores = Record<ComparisonKind, Comparisons>

/** Scores, with what is known of each sample. A comparison is in a group only if both its samples are. */
export interface ScoreSample {
  scores: Scores
  /** From 0 up, without gaps. Empty for plain lists. */
  subjectOf: Int32Array
  /** -1 for a sample that is left out. Empty for plain lists, which make one group. */
  groupOf: Int32Array
  groups: number
}

export const similaritiesIn = ({ mated, nonMated }: Scores): Similarities => ({
  mated: mated.similarity,
  nonMated: nonMated.similarity,
})

interface ArrayType<Vector> {
  new (buffer: SharedArrayBuffer): Vector
  BYTES_PER_ELEMENT: number
}

/** Goes to a worker thread without being copied. */
export const sharedArray = <Vector>(Type: ArrayType<Vector>, length: number): Vector =>
  new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT))

export const emptyComparisons = (length: number): Comparisons => ({
  similarity: sharedArray(Float64Array<SharedArrayBuffer>, length),
  probe: sharedArray(Int32Array<SharedArrayBuffer>, length),
  reference: sharedArray(Int32Array<SharedArrayBuffer>, length),
})

/** How many of the ascending similarities lie below the threshold, and so do not match. */
export function countBelow(ascending: Float64Array, threshold: number): number {
  let [low, high] = [0, ascending.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (ascending[middle]! < threshold) low = middle + 1
    else high = middle
  }
  return low
}

export interface Comparison {
  probe: number
  reference: number
  similarity: number
  mated: boolean
}

/** For up to a few million comparisons, which it holds as objects. */
export function sortedScores(comparisons: Iterable<Comparison>): Scores {
  const rows = [...comparisons].sort((a, b) => a.similarity - b.similarity)
  const ofKind = (mated: boolean): Comparisons => {
    const own = rows.filter((row) => row.mated === mated)
    const packed = emptyComparisons(own.length)
    own.forEach(({ probe, reference, similarity }, at) => {
      packed.similarity[at] = similarity
      packed.probe[at] = probe
      packed.reference[at] = reference
    })
    return packed
  }
  return { mated: ofKind(true), nonMated: ofKind(false) }
}
