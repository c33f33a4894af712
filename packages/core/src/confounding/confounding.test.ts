import { describe, expect, test } from 'vitest'
import fixture from '../../fixtures/linear-models.json' with { type: 'json' }
import { crossProducts } from '../stats/cross-products.ts'
import { linearModel } from '../stats/linear-model.ts'
import { DEFAULT_RESAMPLING } from '../stats/resampling.ts'
import { bootstrapSelection } from '../stats/selection-bootstrap.ts'
import { chanceOfSelection, fitMeasuredLightness, PAPER_SCORE_MODEL } from './check.ts'
import { oneEach, perSubject, readingsBySubject } from './subject-readings.ts'
import { PAPER_COHORT, syntheticCohort } from './synthetic-cohort.ts'

function expectWithin(value: number | null, low: number, high: number): void {
  expect(value).toBeGreaterThanOrEqual(low)
  expect(value).toBeLessThanOrEqual(high)
}

describe.each([1, 2, 3])("a synthetic cohort like the paper's (seed %i)", (seed) => {
  const { cohort, measured } = syntheticCohort(PAPER_COHORT, seed)
  const fit = (values: Float64Array) =>
    fitMeasuredLightness(cohort, oneEach(values), PAPER_SCORE_MODEL, { ...DEFAULT_RESAMPLING, seed })

  test('has the R² that was planned', () => {
    expect(linearModel(crossProducts(cohort.lightness, [cohort.group])).rSquared).toBeCloseTo(0.72, 10)
  })

  test('with true lightness, keeps lightness (paper: 97.2%) and seldom the group (16.5%)', () => {
    const { lightness, group, covariates } = fit(cohort.lightness)
    expectWithin(lightness.selected.value, 0.93, 0.995)
    expectWithin(group.selected.value, 0.12, 0.2)
    for (const effect of [lightness.effects[0]!, covariates[0]!.effects[1]!, covariates[1]!.effects[0]!]) {
      expect(effect.value).toBeCloseTo(0.01, 3)
    }
  })

  test('with lightness measured at r = 0.45, seldom keeps lightness (29.2%, at 0.003) but the group (99.6%)', () => {
    const { lightness, group, correlation } = fit(measured[0]!)
    expect(correlation).toBeCloseTo(0.45, 10)
    expectWithin(lightness.selected.value, 0.23, 0.38)
    expectWithin(group.selected.value, 0.99, 1)
    expectWithin(lightness.effects[0]!.value, 0.0025, 0.004)
  })
})

test('a group that is unrelated to lightness is kept by chance alone, however poor the measurement', () => {
  const { cohort, measured } = syntheticCohort({ ...PAPER_COHORT, rSquared: 0 }, 4)
  const { group } = fitMeasuredLightness(cohort, oneEach(measured[0]!), PAPER_SCORE_MODEL, DEFAULT_RESAMPLING)
  // SciPy: chi2.sf(2, 1).
  expect(chanceOfSelection(2)).toBeCloseTo(0.157299, 6)
  expectWithin(group.selected.value, 0.12, 0.2)
})

test('one reading drawn per subject carries the error that their mean cancels', () => {
  const { cohort } = syntheticCohort(PAPER_COHORT, 5)
  const subjects = cohort.lightness.length
  const values = Float64Array.from([-2, 2].flatMap((error) => [...cohort.lightness].map((value) => value + error)))
  const subjectOf = Int32Array.from(values.keys(), (at) => at % subjects)
  const readings = readingsBySubject(values, subjectOf, subjects)
  const resampling = { ...DEFAULT_RESAMPLING, resamples: 200 }
  const one = fitMeasuredLightness(cohort, readings, PAPER_SCORE_MODEL, resampling)
  const mean = fitMeasuredLightness(cohort, oneEach(perSubject(readings)), PAPER_SCORE_MODEL, resampling)
  expect(one.correlation).toBeCloseTo(1 / Math.sqrt(5), 10)
  expect(mean.correlation).toBeCloseTo(1, 10)
  expect(one.group.selected.value).toBeGreaterThan(0.95)
  expect(mean.group.selected.value).toBeLessThan(0.25)
})

describe('the bootstrap of a selection, on an observed response', () => {
  const { lightness, proxy, group } = fixture.cases[0]!.columns

  test('always keeps a strong term, with about its least-squares estimate and interval', () => {
    const [response, terms] = [Float64Array.from(proxy), [{ values: Float64Array.from(lightness) }]]
    const { estimate, standardError } = linearModel(crossProducts(response, terms)).terms[0]!.coefficients[0]!
    const [{ selected, effects }] = bootstrapSelection(response, terms, DEFAULT_RESAMPLING)
    expect(selected.value).toBe(1)
    expect(effects[0]!.value).toBeCloseTo(estimate, 2)
    expectWithin((effects[0]!.high! - effects[0]!.low!) / (2 * 1.96 * standardError!), 0.8, 1.2)
  })

  test('a replicate without the rare reference level gives no estimate against another', () => {
    const codes = Int32Array.from(group, (level, row) => (row === 0 ? 1 : 2 + (level % 2)))
    const response = Float64Array.from(codes, (level) => 10 * level)
    const [{ effects }] = bootstrapSelection(response, [{ codes, levels: 4 }], { ...DEFAULT_RESAMPLING, resamples: 50 })
    expect(effects.map(({ low }) => low)).toEqual([null, null, expect.closeTo(10, 6), expect.closeTo(20, 6)])
  })
})
