import { STEPS_TO_SORT } from './bootstrap.ts'
import { type CrossProducts, crossProducts, rowsWithAll, type Term, widthOf } from './cross-products.ts'
import { type Estimate, noEstimate } from './estimate.ts'
import { percentileInterval, wilsonInterval } from './intervals.ts'
import { leastSquares, occupiedLevels } from './least-squares.ts'
import { type Resampling, seededPicker } from './resampling.ts'
import { stepwiseAic } from './stepwise.ts'

export interface TermSelection {
  /** The share of replicates that keep the term. Its interval is Wilson's 95%, of the simulation's error alone. */
  selected: Estimate
  /**
   * The mean and central `level` of a coefficient, over the replicates that keep the term. One for a number, and one
   * for each level of a factor, against the first level that has rows.
   */
  effects: Estimate[]
}

/** Gives the cross-products of one replicate, from the rows that it drew. */
export type Replicate = (rows: Int32Array) => CrossProducts

const NOT_ESTIMATED = 'No replicate that kept the term could estimate this.'

function summarised(values: Float64Array, level: number): Estimate {
  const interval = percentileInterval(values, level)
  if (!interval) return noEstimate(NOT_ESTIMATED)
  const defined = values.filter((value) => !Number.isNaN(value))
  return { value: defined.reduce((sum, value) => sum + value, 0) / defined.length, ...interval, reason: null }
}

/**
 * Repeats stepwise selection by AIC on resamples of the rows in which nothing is missing. A simulation gives
 * `replicate`, to redraw the response or a term each time; the terms must keep their shapes.
 * With an observed response, a term without effect is kept in about a third of resamples, not the sixth of new data.
 */
export function bootstrapSelection(
  response: Float64Array,
  terms: Term[],
  { resamples, seed, level }: Resampling,
  replicate: Replicate = (rows) => crossProducts(response, terms, rows),
): TermSelection[] {
  const complete = rowsWithAll([...terms, { values: response }], response.length)
  const whole = crossProducts(response, terms, complete)
  const references = whole.terms.map(({ isFactor }, term) => (isFactor ? occupiedLevels(whole, term)[0] : undefined))
  const termOf = [-1, ...whole.terms.flatMap(({ width }, term) => Array<number>(width).fill(term))]
  const coefficients = termOf.map(() => new Float64Array(resamples).fill(NaN))
  const kept = terms.map(() => 0)

  const [pick, rows] = [seededPicker(seed), new Int32Array(complete.length)]
  for (let round = 0; round < resamples; round++) {
    for (let at = 0; at < rows.length; at++) rows[at] = complete[pick(rows.length)]!
    const products = replicate(rows)
    const included = stepwiseAic(products)
    for (const term of included) kept[term]!++
    const { columns, solution, dependent } = leastSquares(products, included)
    // A factor that lost its reference, or a level to collinearity, measures its levels against something else.
    const shifted = dependent.map((at) => termOf[columns[at]!])
    columns.forEach((column, at) => {
      const term = termOf[column]!
      const reference = references[term]
      if (shifted.includes(term) || (reference !== undefined && products.sums[reference * products.size] === 0)) return
      coefficients[column]![round] = solution[at]!
    })
  }
  return whole.terms.map(({ first, width }, term) => ({
    selected: { value: kept[term]! / resamples, ...wilsonInterval(kept[term]!, resamples), reason: null },
    effects: coefficients.slice(first, first + width).map((values, at) => {
      if (first + at === references[term]) return noEstimate('The other levels are compared with this one.')
      return kept[term] === 0 ? noEstimate('No replicate kept the term.') : summarised(values, level)
    }),
  }))
}

/** Setting up one fit takes about this many steps, whatever its size. */
const STEPS_TO_START_FIT = 1500

export function selectionSteps(rows: number, terms: Term[], { resamples }: Resampling): number {
  const columns = terms.reduce((sum, term) => sum + widthOf(term), 2)
  const fits = terms.length ** 2 / 2 + 3
  const fitting = fits * (STEPS_TO_START_FIT + columns ** 3 / 6)
  return resamples * (rows * (terms.length + 2) ** 2 + fitting + columns * STEPS_TO_SORT)
}
