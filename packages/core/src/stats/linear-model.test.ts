import fc from 'fast-check'
import { expect, test } from 'vitest'
import fixture from '../../fixtures/linear-models.json' with { type: 'json' }
import { crossProducts, type Factor, type NumericTerm, type Term } from './cross-products.ts'
import * as distributions from './distributions.ts'
import { type Coefficient, type LinearModel, linearModel, nestedF } from './linear-model.ts'
import { stepwiseAic } from './stepwise.ts'

const numeric = (values: number[]): NumericTerm => ({ values: Float64Array.from(values) })
const factor = (codes: number[], levels = Math.max(...codes) + 1): Factor => ({ codes: Int32Array.from(codes), levels })

function design({ columns }: (typeof fixture.cases)[number]): { score: Float64Array; terms: Term[] } {
  const { age, sex, lightness, site, proxy, group, score } = columns
  const terms = [numeric(age), factor(sex), numeric(lightness), factor(site), numeric(proxy), factor(group)]
  return { score: Float64Array.from(score), terms }
}

const estimated = (model: LinearModel): Coefficient[] =>
  [model.intercept, ...model.terms.flatMap(({ coefficients }) => coefficients)].filter((found) => found !== null)

function expectDigits(actual: number | null, expected: number): void {
  expect(Math.abs(actual! - expected)).toBeLessThanOrEqual(1e-8 * Math.abs(expected))
}

test.each(['tTail', 'fTail', 'chiSquaredTail', 'normalTail', 'tQuantile', 'normalQuantile'] as const)(
  '%s equals SciPy to eight digits, far into the tail',
  (name) => {
    const evaluate: (...args: number[]) => number = distributions[name]
    for (const row of fixture[name]) expectDigits(evaluate(...row.slice(0, -1)), row.at(-1)!)
  },
)

test.each(fixture.cases)('a regression, a nested F and the stepwise choice equal statsmodels (%#)', (expected) => {
  const { score, terms } = design(expected)
  const products = crossProducts(score, terms)
  const model = linearModel(products)
  expect(estimated(model)).toHaveLength(expected.estimates.length)
  estimated(model).forEach(({ estimate, standardError, p }, at) => {
    expectDigits(estimate, expected.estimates[at]!)
    expectDigits(standardError, expected.standardErrors[at]!)
    expectDigits(p, expected.ps[at]!)
  })
  for (const figure of ['rSquared', 'adjustedRSquared', 'aic'] as const) expectDigits(model[figure], expected[figure])
  const nested = nestedF(linearModel(products, [0, 1, 2]), model)!
  for (const figure of ['f', 'p', 'numeratorDf', 'denominatorDf'] as const) {
    expectDigits(nested[figure], expected.nested[figure])
  }
  expect(stepwiseAic(products)).toEqual(expected.kept)
})

test('a recorded case needs the forward direction', () => {
  expect(fixture.cases.some(({ restored }) => restored)).toBe(true)
})

const { columns } = fixture.cases[0]!
const score = Float64Array.from(columns.score)

test('empty levels, constants and collinear terms change no figure, and have no coefficient', () => {
  const plain = linearModel(crossProducts(score, [numeric(columns.age), factor(columns.group)]))
  const spaced = columns.group.map((level) => 2 * level + 1)
  const products = crossProducts(score, [
    numeric(columns.age),
    factor(spaced, 7),
    numeric(columns.age.map((years) => 12 * years + 0.1)),
    factor(columns.group.map((level) => Number(level === 2))),
    numeric(columns.age.map(() => 0.1)),
  ])
  const model = linearModel(products)
  expect(model.rank).toBe(plain.rank)
  expectDigits(model.aic, plain.aic!)
  estimated(model).forEach(({ p }, at) => expectDigits(p, estimated(plain)[at]!.p!))
  expect(model.terms[1]!.reference).toBe(1)
  expect(model.terms.slice(2).flatMap(({ coefficients }) => coefficients)).toEqual([null, null, null, null])
  expect(nestedF(linearModel(products, [0, 1]), model)).toBeNull()
})

test('of two terms that say the same, the stepwise choice keeps the earlier', () => {
  const copies = [numeric(columns.lightness), numeric(columns.lightness.map((value) => 3 * value))]
  expect(stepwiseAic(crossProducts(Float64Array.from(columns.proxy), copies))).toEqual([0])
})

test('a row that lacks a value is left out, and numbers far from zero keep their digits', () => {
  const plain = linearModel(crossProducts(score, [numeric(columns.age), factor(columns.sex)]))
  const model = linearModel(
    crossProducts(Float64Array.from([...score, NaN, 1, 1]), [
      numeric([...columns.age.map((age) => age + 1e12), 1, NaN, 1]),
      factor([...columns.sex, 0, 0, -1]),
    ]),
  )
  expect(model.n).toBe(plain.n)
  expectDigits(model.terms[0]!.coefficients[0]!.p, plain.terms[0]!.coefficients[0]!.p!)
})

test('however degenerate the data, no figure is NaN and no single step improves on the stepwise choice', () => {
  const small = fc.integer({ min: 0, max: 2 })
  fc.assert(
    fc.property(fc.array(fc.tuple(small, small, small, small), { maxLength: 12 }), (rows) => {
      const column = (at: number): number[] => rows.map((row) => row[at]!)
      const response = Float64Array.from(column(0), (value) => value / 10 + 0.1)
      const products = crossProducts(response, [numeric(column(1)), factor(column(2), 3), factor(column(3), 3)])
      const model = linearModel(products)
      JSON.stringify([model, nestedF(linearModel(products, [0]), model)], (_, value) => {
        if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true)
        return value
      })
      if (response.every((value) => value === response[0])) expect(model.rSquared).toBeNull()
      const kept = stepwiseAic(products)
      for (const term of [0, 1, 2]) {
        const neighbour = [0, 1, 2].filter((other) => kept.includes(other) !== (other === term))
        const [best, other] = [linearModel(products, kept).aic, linearModel(products, neighbour).aic]
        if (best !== null && other !== null) expect(best).toBeLessThanOrEqual(other + 1e-6)
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})
