import type { Subjects } from '../fairness/sample.ts'

/** What every figure of a validity study is computed from. A row is one colour, or one label with its subject's. */
export interface ValiditySample {
  lightness: Float64Array
  /** The L* of each row's subject by the reference, or NaN. */
  reference: Float64Array
  /** Each row's group and category, or -1. */
  groupOf: Int32Array
  categoryOf: Int32Array
  subjects: Subjects
  /** The two groups that are set against each other. The darker has the lower mean L*. */
  pair: { darker: number; lighter: number } | null
}

/** The rows of one group, of one category, or of both. Without either, all rows. */
export interface Part {
  group?: number
  category?: number
}

export function rowsOf({ groupOf, categoryOf }: ValiditySample, { group, category }: Part): Int32Array {
  const rows = new Int32Array(groupOf.length)
  let count = 0
  for (let row = 0; row < rows.length; row++) {
    if ((group ?? groupOf[row]) === groupOf[row] && (category ?? categoryOf[row]) === categoryOf[row])
      rows[count++] = row
  }
  return rows.slice(0, count)
}

/** The first of each subject's rows. */
export function oneRowEach({ subjects: { subjectOf, starts } }: ValiditySample, rows: Int32Array): Int32Array {
  const seen = new Uint8Array(starts.length)
  return rows.filter((row) => !seen[subjectOf[row]!] && (seen[subjectOf[row]!] = 1))
}

export const withReference = ({ reference }: ValiditySample, rows: Int32Array): Int32Array =>
  rows.filter((row) => !Number.isNaN(reference[row]))

export const withGroup = ({ groupOf }: ValiditySample, rows: Int32Array): Int32Array =>
  rows.filter((row) => groupOf[row]! >= 0)

export const inPair = ({ groupOf, pair }: ValiditySample, rows: Int32Array): Int32Array =>
  rows.filter((row) => groupOf[row] === pair?.darker || groupOf[row] === pair?.lighter)

/** Each subject's highest L* minus their lowest, and one row for each subject who has at least `least` of the `rows`. */
export function subjectRanges(
  sample: ValiditySample,
  rows: Int32Array,
  least: number,
): { ranges: Float64Array; rows: Int32Array } {
  const { subjectOf, starts } = sample.subjects
  const lowest = new Float64Array(starts.length).fill(Infinity)
  const highest = new Float64Array(starts.length).fill(-Infinity)
  const counts = new Int32Array(starts.length)
  for (const row of rows) {
    const subject = subjectOf[row]!
    lowest[subject] = Math.min(lowest[subject]!, sample.lightness[row]!)
    highest[subject] = Math.max(highest[subject]!, sample.lightness[row]!)
    counts[subject]!++
  }
  return {
    ranges: Float64Array.from(subjectOf, (subject) => highest[subject]! - lowest[subject]!),
    rows: oneRowEach(sample, rows).filter((row) => counts[subjectOf[row]!]! >= least),
  }
}
