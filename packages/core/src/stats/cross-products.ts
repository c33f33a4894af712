/** A number for each row, NaN where it is missing. */
export interface NumericTerm {
  values: Float64Array
}

/** A level from 0 to `levels - 1` for each row, negative where it is missing. */
export interface Factor {
  codes: Int32Array | Int16Array
  levels: number
}

export type Term = NumericTerm | Factor

export const isFactor = (term: Term): term is Factor => 'codes' in term

/** A term's columns: one for a number, and one for each level of a factor. */
export const widthOf = (term: Term): number => (isFactor(term) ? term.levels : 1)

/**
 * All that least squares needs of the rows, for any subset of the terms. The columns are the intercept, each term's,
 * and last the response.
 */
export interface CrossProducts {
  n: number
  size: number
  /** The lower triangle, by rows. */
  sums: Float64Array
  /** Subtracted from each column first, so that numbers far from 0 keep their digits. */
  centres: Float64Array
  terms: { first: number; width: number; isFactor: boolean }[]
}

/** The rows in which no term is missing. */
export function rowsWithAll(terms: Term[], count: number): Int32Array {
  return Int32Array.from({ length: count }, (_, row) => row).filter((row) =>
    terms.every((term) => (isFactor(term) ? term.codes[row]! >= 0 : Number.isFinite(term.values[row]))),
  )
}

function meanAt(values: Float64Array, rows: Int32Array): number {
  let sum = 0
  for (let at = 0; at < rows.length; at++) sum += values[rows[at]!]!
  return rows.length === 0 ? 0 : sum / rows.length
}

/**
 * By default over the rows in which nothing is missing. Given `rows` must be such rows, and may repeat. The time grows
 * with the square of the terms, however many levels they have; the memory grows with the square of the columns.
 */
export function crossProducts(
  response: Float64Array,
  terms: Term[],
  rows: Int32Array = rowsWithAll([...terms, { values: response }], response.length),
): CrossProducts {
  const all = [...terms, { values: response }]
  let size = 1
  const spans = all.map((term) => {
    const span = { first: size, width: widthOf(term), isFactor: isFactor(term) }
    size += span.width
    return span
  })
  const [sums, centres] = [new Float64Array(size * size), new Float64Array(size)]
  const firsts = Int32Array.from(spans, ({ first }) => first)
  const codes = all.map((term) => (isFactor(term) ? term.codes : null))
  const numbers = all.map((term) => (isFactor(term) ? null : term.values))
  numbers.forEach((values, term) => values && (centres[firsts[term]!] = meanAt(values, rows)))

  const [columns, entries] = [firsts.slice(), new Float64Array(all.length).fill(1)]
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!
    for (let term = 0; term < all.length; term++) {
      const values = numbers[term]
      if (values) entries[term] = values[row]! - centres[firsts[term]!]!
      else columns[term] = firsts[term]! + codes[term]![row]!
      const start = columns[term]! * size
      const entry = entries[term]!
      sums[start]! += entry
      for (let other = 0; other <= term; other++) sums[start + columns[other]!]! += entry * entries[other]!
    }
  }
  sums[0] = rows.length
  return { n: rows.length, size, sums, centres, terms: spans.slice(0, -1) }
}
