import { cholesky, type Solver } from './cholesky.ts'
import type { CrossProducts } from './cross-products.ts'

/** A column is collinear with those before it, or a fit is exact, if less than this share of its squares remains. */
const NEGLIGIBLE = 1e-10

export interface LeastSquares {
  /** The columns of the cross-products that were fitted, from the intercept on. */
  columns: number[]
  /** One for each of `columns`, on the centred data. */
  solution: Float64Array
  solve: Solver
  /** The places in `columns` of those that are collinear with earlier ones. */
  dependent: number[]
  rank: number
  /** Of the response about its mean. */
  totalSquares: number
  /** Exactly 0 for an exact fit. */
  residualSquares: number
  /** As in statsmodels: the variance does not count as a parameter. Exact fits differ only by their rank. */
  aic: number
}

/** The columns of a factor's levels that have rows. The first is the reference. */
export function occupiedLevels({ terms, sums, size }: CrossProducts, term: number): number[] {
  const { first, width } = terms[term]!
  const occupied: number[] = []
  for (let column = first; column < first + width; column++) if (sums[column * size]! > 0) occupied.push(column)
  return occupied
}

/** Solves the normal equations for an intercept and the `included` terms. Of collinear columns, the earlier stays. */
export function leastSquares(products: CrossProducts, included: number[]): LeastSquares {
  const { n, size, sums, terms } = products
  const columns = [0]
  terms.forEach(({ first, isFactor }, term) => {
    if (included.includes(term)) columns.push(...(isFactor ? occupiedLevels(products, term).slice(1) : [first]))
  })
  const count = columns.length
  const response = (size - 1) * size
  const [matrix, withResponse] = [new Float64Array(count * count), new Float64Array(count)]
  for (let row = 0; row < count; row++) {
    withResponse[row] = sums[response + columns[row]!]!
    for (let at = 0; at <= row; at++) matrix[row * count + at] = sums[columns[row]! * size + columns[at]!]!
  }
  const { dependent, solve } = cholesky(matrix, count, NEGLIGIBLE)
  const solution = solve(withResponse)

  const squares = sums[response + size - 1]!
  const noise = Math.max(NEGLIGIBLE * squares, Number.MIN_VALUE)
  const beyondNoise = (value: number): number => (value > noise ? value : 0)
  const residualSquares = beyondNoise(solution.reduce((rest, value, at) => rest - value * withResponse[at]!, squares))
  const totalSquares = beyondNoise(squares - sums[response]! ** 2 / n)
  const rank = count - dependent.length
  const aic = n * (Math.log(Math.max(residualSquares, noise)) + Math.log((2 * Math.PI) / n) + 1) + 2 * rank
  return { columns, solution, solve, dependent, rank, totalSquares, residualSquares, aic }
}
