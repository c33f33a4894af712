// Tests of a linear model's coefficients that hold when rows vary unequally. The classical covariance assumes that they
// vary alike. The sandwich covariance HC3 does not, but can come out far too small for a level with few rows. So each
// test takes whichever of the two gives the weaker evidence.
import { choleskySolver } from './cholesky.ts'
import { type CrossProducts, isFactor, type Term } from './cross-products.ts'
import { fTail } from './distributions.ts'
import type { LeastSquares } from './least-squares.ts'

type Matrix = Float64Array[]

/** A row whose leverage is this close to 1 is fitted exactly, and says nothing of its variance. */
const EXACT = 1e-9

const dot = (a: Float64Array, b: Float64Array): number => a.reduce((sum, value, at) => sum + value * b[at]!, 0)

/** The sum of x·xᵀ·(residual / (1 - leverage))² over the rows. A row has at most one entry for each term. */
function sandwichFilling(
  response: Float64Array,
  terms: Term[],
  { centres, terms: spans }: CrossProducts,
  { columns, solution }: LeastSquares,
  inverse: Matrix,
): Matrix {
  const placeOf = Int32Array.from(centres.keys(), (column) => columns.indexOf(column))
  const filling = columns.map(() => new Float64Array(columns.length))
  const [places, entries] = [new Int32Array(terms.length + 1), new Float64Array(terms.length + 1).fill(1)]
  for (let row = 0; row < response.length; row++) {
    let used = 1
    terms.forEach((term, at) => {
      const { first } = spans[at]!
      const place = placeOf[isFactor(term) ? first + term.codes[row]! : first]!
      if (place < 0) return
      places[used] = place
      entries[used++] = isFactor(term) ? 1 : term.values[row]! - centres[first]!
    })
    let [residual, leverage] = [response[row]! - centres.at(-1)!, 0]
    for (let a = 0; a < used; a++) {
      residual -= entries[a]! * solution[places[a]!]!
      for (let b = 0; b < used; b++) leverage += entries[a]! * entries[b]! * inverse[places[a]!]![places[b]!]!
    }
    const weight = 1 - leverage < EXACT ? 0 : (residual / (1 - leverage)) ** 2
    for (let a = 0; a < used; a++)
      for (let b = 0; b < used; b++) filling[places[a]!]![places[b]!]! += weight * entries[a]! * entries[b]!
  }
  return filling
}

/** Both take places in the fit's `columns`. */
export interface CoefficientTests {
  standardError(place: number): number
  /** Wald's F test that all of these coefficients are 0. */
  p(places: number[]): number
}

/** For a fit of full rank and with residuals, on rows in which nothing is missing. */
export function coefficientTests(
  response: Float64Array,
  terms: Term[],
  products: CrossProducts,
  fit: LeastSquares,
): CoefficientTests {
  const { columns, solve, solution, rank, residualSquares } = fit
  const residualDf = products.n - rank
  const inverse = columns.map((_, at) => solve(new Float64Array(rank).fill(1, at, at + 1)))
  const half = sandwichFilling(response, terms, products, fit, inverse).map(solve)
  const covariances = [
    inverse.map((line) => line.map((value) => (value * residualSquares) / residualDf)),
    columns.map((_, at) => solve(Float64Array.from(half, (line) => line[at]!))),
  ]
  return {
    standardError: (place) => Math.sqrt(Math.max(...covariances.map((matrix) => matrix[place]![place]!))),
    p(places) {
      const tested = Float64Array.from(places, (place) => solution[place]!)
      const statistics = covariances.map((matrix) => {
        const part = Float64Array.from(places.flatMap((a) => places.map((b) => matrix[a]![b]!)))
        const solver = choleskySolver(part, places.length)
        return solver ? dot(tested, solver(tested)) / places.length : Infinity
      })
      return fTail(Math.min(...statistics), places.length, residualDf)
    },
  }
}

/** Holm's step-down adjustment, which bounds the chance of any false finding among the tests. */
export function holmAdjusted(ps: number[]): number[] {
  const adjusted = [...ps]
  let floor = 0
  for (const [rank, test] of [...ps.keys()].sort((a, b) => ps[a]! - ps[b]!).entries())
    adjusted[test] = floor = Math.max(floor, Math.min(1, (ps.length - rank) * ps[test]!))
  return adjusted
}
