// What explains an observed score: equation 2 of "Reliability and Validity of Image-Based and Self-Reported Skin
// Phenotype Metrics" (Howard, Sirotin, Tipton and Vemury). Selection by AIC is no test, as it keeps a useless term in
// one study of six. So the findings come from the model with every term, and selection is reported beside them.
import { coefficientTests, holmAdjusted } from '../stats/coefficient-tests.ts'
import { crossProducts, type Term, widthOf } from '../stats/cross-products.ts'
import { tQuantile } from '../stats/distributions.ts'
import type { Estimate } from '../stats/estimate.ts'
import { leastSquares } from '../stats/least-squares.ts'
import { linearModel } from '../stats/linear-model.ts'
import { stepwiseAic } from '../stats/stepwise.ts'

export interface TestResult {
  p: number
  /** By Holm's method, over the terms and, if there are several, their joint test. */
  adjustedP: number
  found: boolean
}

export interface ExplainedTerm extends TestResult {
  /** One for a number, and one for each level of a factor after its first. */
  effects: Estimate[]
  /** What R² loses without it. */
  addedRSquared: number
  /** By stepwise AIC. */
  kept: boolean
}

export interface Explanation {
  failure: null
  rSquared: number
  adjustedRSquared: number
  residualDeviation: number
  together: TestResult
  terms: ExplainedTerm[]
}

export type Unexplained = { failure: 'CONSTANT' | 'EXACT_FIT' | 'OVERFLOW' } | { failure: 'COLLINEAR'; term: number }

/** Nothing may be missing, every term must vary, and no level may be empty. */
export function explainResponse(response: Float64Array, terms: Term[], level: number): Explanation | Unexplained {
  const products = crossProducts(response, terms)
  if (!products.sums.every(Number.isFinite)) return { failure: 'OVERFLOW' }
  const all = [...terms.keys()]
  const fit = leastSquares(products, all)
  const placesOf = products.terms.map(({ first, width }) =>
    fit.columns.flatMap((column, place) => (column >= first && column < first + width ? place : [])),
  )
  const collinear = placesOf.findIndex((places) => places.some((place) => fit.dependent.includes(place)))
  if (collinear >= 0) return { failure: 'COLLINEAR', term: collinear }
  if (fit.residualSquares === 0) return { failure: fit.totalSquares === 0 ? 'CONSTANT' : 'EXACT_FIT' }

  const { rSquared, adjustedRSquared, residualDf } = linearModel(products)
  const tests = coefficientTests(response, terms, products, fit)
  const ps = [...placesOf, ...(terms.length > 1 ? [placesOf.flat()] : [])].map(tests.p)
  const results = holmAdjusted(ps).map((adjustedP, at) => ({ p: ps[at]!, adjustedP, found: adjustedP < 1 - level }))
  const reach = tQuantile((1 + level) / 2, residualDf)
  const kept = stepwiseAic(products)
  return {
    ...{ failure: null, rSquared: rSquared!, adjustedRSquared: adjustedRSquared!, together: results.at(-1)! },
    residualDeviation: Math.sqrt(fit.residualSquares / residualDf),
    terms: placesOf.map((places, term) => ({
      ...results[term]!,
      kept: kept.includes(term),
      addedRSquared: Math.max(0, rSquared! - linearModel(products, all.toSpliced(term, 1)).rSquared!),
      effects: places.map((place) => {
        const [value, margin] = [fit.solution[place]!, reach * tests.standardError(place)]
        return { value, low: value - margin, high: value + margin, reason: null }
      }),
    })),
  }
}

export function explanationSteps(rows: number, terms: Term[]): number {
  const columns = terms.reduce((sum, term) => sum + widthOf(term), 2)
  return 10 * rows * (terms.length + 2) ** 2 + (terms.length ** 2 + 10) * columns ** 3
}
