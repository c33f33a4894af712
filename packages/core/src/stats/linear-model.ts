// Ordinary least squares with an intercept. Factors have treatment contrasts, as in R and statsmodels.
import type { CrossProducts } from './cross-products.ts'
import { fTail, tTail } from './distributions.ts'
import { leastSquares, occupiedLevels } from './least-squares.ts'

export interface Coefficient {
  estimate: number
  /** Null without a residual degree of freedom. */
  standardError: number | null
  /** Two-sided, against 0. Null for an exact fit. */
  p: number | null
}

export interface FittedTerm {
  /** Its place among the terms of the cross-products. */
  term: number
  /** A factor's first level with rows, with which the others are compared. */
  reference: number | null
  /** One for a number, or one a level. Null for the reference, for an empty level and for what is collinear. */
  coefficients: (Coefficient | null)[]
}

export interface LinearModel {
  n: number
  /** The coefficients that could be estimated, with the intercept. */
  rank: number
  residualDf: number
  residualSquares: number
  /** Null if the response is constant. */
  rSquared: number | null
  adjustedRSquared: number | null
  /** Null for an exact fit. */
  aic: number | null
  /** Null without rows. */
  intercept: Coefficient | null
  terms: FittedTerm[]
}

/** Models from the same cross-products have the same rows, so they can be compared. By default, all terms are included. */
export function linearModel(
  products: CrossProducts,
  included: number[] = products.terms.map((_, term) => term),
): LinearModel {
  const { n, centres } = products
  const { columns, solution, solve, dependent, rank, totalSquares, residualSquares, aic } = leastSquares(
    products,
    included,
  )
  const residualDf = n - rank

  const combination = (weights: Float64Array, offset: number): Coefficient => {
    const weighted = (values: Float64Array): number => values.reduce((sum, value, at) => sum + value * weights[at]!, 0)
    const estimate = offset + weighted(solution)
    const standardError = residualDf > 0 ? Math.sqrt((weighted(solve(weights)) * residualSquares) / residualDf) : null
    const p = standardError ? 2 * tTail(Math.abs(estimate) / standardError, residualDf) : null
    return { estimate, standardError, p }
  }
  const coefficientOf = (column: number): Coefficient | null => {
    const at = columns.indexOf(column)
    if (at < 0 || dependent.includes(at)) return null
    return combination(new Float64Array(columns.length).fill(1, at, at + 1), 0)
  }
  const uncentring = Float64Array.from(columns, (column) => (column === 0 ? 1 : -centres[column]!))
  const unexplained = totalSquares > 0 ? Math.min(residualSquares / totalSquares, 1) : null

  return {
    ...{ n, rank, residualDf, residualSquares },
    rSquared: unexplained === null ? null : 1 - unexplained,
    adjustedRSquared: unexplained === null || residualDf === 0 ? null : 1 - (unexplained * (n - 1)) / residualDf,
    aic: residualSquares > 0 ? aic : null,
    intercept: n > 0 ? combination(uncentring, centres.at(-1)!) : null,
    terms: included.map((term) => {
      const { first, width, isFactor } = products.terms[term]!
      return {
        term,
        reference: isFactor && n > 0 ? occupiedLevels(products, term)[0]! - first : null,
        coefficients: Array.from({ length: width }, (_, level) => coefficientOf(first + level)),
      }
    }),
  }
}

export interface FTest {
  f: number
  numeratorDf: number
  denominatorDf: number
  p: number
}

/** Tests what the larger model adds to the smaller. Null if it adds no column that can be estimated, or fits exactly. */
export function nestedF(smaller: LinearModel, larger: LinearModel): FTest | null {
  const [numeratorDf, denominatorDf] = [larger.rank - smaller.rank, larger.residualDf]
  if (numeratorDf <= 0 || denominatorDf === 0 || larger.residualSquares === 0) return null
  const gain = Math.max(smaller.residualSquares - larger.residualSquares, 0)
  const f = gain / numeratorDf / (larger.residualSquares / denominatorDf)
  return { f, numeratorDf, denominatorDf, p: fTail(f, numeratorDf, denominatorDf) }
}
