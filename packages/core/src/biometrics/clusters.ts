// Resampling subjects without rereading their comparisons. Subjects are dealt into clusters, and each comparison falls in
// the cell of its two clusters. A resample draws clusters with replacement. A cell counts as often as the product of its
// clusters' draws or, within one cluster, as that cluster's: the vertex bootstrap of "Non-parametric Standard Errors and
// Tests for Network Statistics" (Snijders and Borgatti).
import { type Resampling, seededPicker } from '../stats/resampling.ts'
import type { Comparisons, ScoreSample } from './comparisons.ts'

/** With no more subjects than this, each is a cluster. */
export const MAX_CLUSTERS = 128
const MAX_CELLS = (MAX_CLUSTERS * (MAX_CLUSTERS + 1)) / 2

export const cellOf = (a: number, b: number): number => (a < b ? a * MAX_CLUSTERS + b : b * MAX_CLUSTERS + a)

/**
 * Numbers each sample's subject from 0. Samples are of one subject if they are declared so, or if mated comparisons link
 * them. `declared` has -1 where nothing is declared.
 */
export function linkedSubjects(declared: Int32Array, { probe, reference }: Comparisons): Int32Array {
  const parent = Int32Array.from(declared.keys())
  const rootOf = (sample: number): number => {
    while (parent[sample] !== sample) sample = parent[sample] = parent[parent[sample]!]!
    return sample
  }
  const link = (a: number, b: number): void => void (parent[rootOf(a)] = rootOf(b))
  const firstSample = new Map<number, number>()
  declared.forEach((subject, sample) => {
    if (firstSample.has(subject)) link(sample, firstSample.get(subject)!)
    else if (subject >= 0) firstSample.set(subject, sample)
  })
  for (let at = 0; at < probe.length; at++) link(probe[at]!, reference[at]!)

  const numberOf = new Int32Array(declared.length).fill(-1)
  let subjects = 0
  return parent.map((_, sample) => {
    const root = rootOf(sample)
    if (numberOf[root]! < 0) numberOf[root] = subjects++
    return numberOf[root]!
  })
}

export interface Clusters {
  count: number
  ofSample: Uint8Array
}

/** Deals one group after another, so that each is spread over as many clusters as it can fill. */
export function clustersOf({ subjectOf, groupOf, groups }: Omit<ScoreSample, 'scores'>): Clusters {
  const members = Array.from({ length: groups }, (): number[] => [])
  groupOf.forEach((group, sample) => members[group]?.push(sample))
  const turnOf = new Int32Array(subjectOf.length).fill(-1)
  let dealt = 0
  for (const sample of members.flat()) if (turnOf[subjectOf[sample]!]! < 0) turnOf[subjectOf[sample]!] = dealt++
  return {
    count: Math.min(dealt, MAX_CLUSTERS),
    ofSample: Uint8Array.from(subjectOf, (subject) => turnOf[subject]! % MAX_CLUSTERS),
  }
}

/** A figure in each resample, given how often each cluster is drawn. One seed gives every figure the same resamples. */
export function overResamples(
  clusters: number,
  { resamples, seed }: Resampling,
  figure: (drawn: Int32Array) => number,
): Float64Array {
  const pick = seededPicker(seed)
  const drawn = new Int32Array(clusters)
  return new Float64Array(resamples).map(() => {
    drawn.fill(0)
    for (let left = clusters; left > 0; left--) drawn[pick(clusters)]!++
    return figure(drawn)
  })
}

/** Sums over some comparisons, kept by cell. A column has an entry for each cell that occurs. */
export class CellSums {
  private readonly slotOf = new Int16Array(MAX_CLUSTERS ** 2).fill(-1)
  private readonly occurring: number[] = []
  private readonly weights: Float64Array

  constructor(private readonly cells: Uint16Array) {
    for (let at = 0; at < cells.length; at++) {
      if (this.slotOf[cells[at]!]! < 0) this.slotOf[cells[at]!] = this.occurring.push(cells[at]!) - 1
    }
    this.weights = new Float64Array(this.occurring.length).fill(1)
  }

  /** Counts the comparisons from one position up to another, on top of the column `before`. */
  count(from = 0, to = this.cells.length, before?: Float64Array): Float64Array {
    const { cells, slotOf } = this
    const column = before?.slice() ?? new Float64Array(this.weights.length)
    for (let at = from; at < to; at++) column[slotOf[cells[at]!]!]!++
    return column
  }

  /** The sums of the values' distances from `origin`, and of their squares. */
  moments(values: Float64Array, origin: number): [Float64Array, Float64Array] {
    const { cells, slotOf } = this
    const [sums, squares] = [new Float64Array(this.weights.length), new Float64Array(this.weights.length)]
    for (let at = 0; at < cells.length; at++) {
      const distance = values[at]! - origin
      sums[slotOf[cells[at]!]!]! += distance
      squares[slotOf[cells[at]!]!]! += distance * distance
    }
    return [sums, squares]
  }

  /** Moves to a resample. Until the first, every cell counts once. */
  weigh(drawn: Int32Array): void {
    const { occurring, weights } = this
    for (let slot = 0; slot < weights.length; slot++) {
      const a = (occurring[slot]! / MAX_CLUSTERS) | 0
      const b = occurring[slot]! % MAX_CLUSTERS
      weights[slot] = a === b ? drawn[a]! : drawn[a]! * drawn[b]!
    }
  }

  total(column: Float64Array): number {
    const { weights } = this
    let total = 0
    for (let slot = 0; slot < weights.length; slot++) total += weights[slot]! * column[slot]!
    return total
  }
}

const STEPS_TO_TALLY = 4
const STEPS_TO_DRAW = 10

/** Of tallying so many comparisons, and taking `totals` of them in each resample. */
export const clusterSteps = (comparisons: number, totals: number, { resamples }: Resampling): number =>
  comparisons * STEPS_TO_TALLY +
  MAX_CLUSTERS ** 2 +
  resamples * (MAX_CLUSTERS * STEPS_TO_DRAW + Math.min(comparisons, MAX_CELLS) * (totals + 2))
