// All data here are synthetic.
import { randomNormal } from 'd3-random'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import fixture from '../../fixtures/explanation.json' with { type: 'json' }
import { sortedScores } from '../biometrics/comparisons.ts'
import { zScores } from '../confounding/subject-readings.ts'
import { seededRandom } from '../stats/resampling.ts'
import { type Explanation, explainResponse } from './explain.ts'
import { subjectScores } from './subject-scores.ts'

const numeric = (values: ArrayLike<number>) => ({ values: zScores(Float64Array.from(values)) })
const factor = (values: unknown[]) => {
  const levels = [...new Set(values)].sort()
  return { codes: Int32Array.from(values, (value) => levels.indexOf(value)), levels: levels.length }
}
const explain = (response, terms) => explainResponse(Float64Array.from(response), terms, 0.95) as Explanation
const closely = (value, digits = 9) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, digits) : part))

const { lightness, age, sex, site } = fixture.subjects
const terms = [numeric(lightness), numeric(age), factor(sex), factor(site)]
const { mated } = sortedScores(
  fixture.scores.subject.map((at, row) => ({
    ...{ probe: at, reference: at, mated: true },
    similarity: fixture.scores.score[row]!,
  })),
)
const { means } = subjectScores(mated, Int32Array.from(age.keys()), new Uint8Array(age.length).fill(1), age.length)

test('every figure equals that of pandas and statsmodels', () => {
  expect(explain(means, terms)).toMatchObject(closely(fixture.expected))
})

test("the scores' unit and origin scale the effects, and change no test", () => {
  const plain = explain(means, terms)
  const scales = fc.constantFrom(-1e6, -1, 1e-6, 3)
  fc.assert(
    fc.property(scales, fc.integer({ min: -1000, max: 1000 }), (scale, shift) => {
      const changed = explain(
        means.map((mean) => scale * (mean + shift)),
        terms,
      )
      changed.terms.forEach(({ p, kept, effects }, at) => {
        const before = plain.terms[at]!
        expect([p, kept, effects[0]!.value! / scale]).toEqual(
          closely([before.p, before.kept, before.effects[0]!.value], 7),
        )
      })
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('a comparison counts for the subject of both its samples, if both are selected', () => {
  const pairs = [
    [0, 1, 2],
    [1, 2, 4],
    [0, 3, 50],
    [2, 4, 60],
    [5, 6, 70],
  ].map(([probe, reference, similarity]) => ({
    probe: probe!,
    reference: reference!,
    similarity: similarity!,
    mated: true,
  }))
  const [subjectOf, selected] = [Int32Array.of(0, 0, 0, 0, 1, -1, -1), Uint8Array.of(1, 1, 1, 0, 1, 1, 1)]
  expect(subjectScores(sortedScores(pairs).mated, subjectOf, selected, 2)).toEqual({
    means: Float64Array.of(3, NaN),
    counts: Int32Array.of(2, 0),
    unowned: 2,
  })
})

/** 400 studies of 200 subjects. The minority, a tenth, is darker and its scores vary three times as much. */
function studies(lightnessEffect: number) {
  const normal = randomNormal.source(seededRandom(3))()
  const minority = Array.from({ length: 200 }, (_, at) => Number(at < 20))
  return Array.from({ length: 400 }, () => {
    const light = numeric(minority.map((is) => normal() - 2 * is))
    const scores = minority.map((is, at) => lightnessEffect * light.values[at]! + (1 + 2 * is) * normal())
    return explain(scores, [light, factor(minority), numeric(minority.map(() => normal()))])
  })
}
const share = (all: Explanation[], holds: (one: Explanation) => boolean) => all.filter(holds).length / all.length
// 5%, and two standard errors of a share of 400.
const CHANCE = 0.072

test('a planted effect is found and covered, and the group that goes with it is not blamed', () => {
  const all = studies(0.5)
  expect(share(all, ({ terms }) => terms[0]!.found)).toBeGreaterThan(0.9)
  expect(share(all, ({ terms }) => terms[1]!.found || terms[2]!.found)).toBeLessThan(CHANCE)
  const misses = ({ terms }: Explanation) => terms[0]!.effects[0]!.low! > 0.5 || terms[0]!.effects[0]!.high! < 0.5
  expect(share(all, misses)).toBeLessThan(CHANCE)
})

test('without any effect, little is found, though AIC keeps the noisy group often', () => {
  const all = studies(0)
  expect(share(all, ({ terms, together }) => [...terms, together].some(({ found }) => found))).toBeLessThan(CHANCE)
  expect(share(all, ({ terms }) => terms[1]!.kept)).toBeGreaterThan(0.3)
})

test('a level with one subject has an interval at least as wide as the noise', () => {
  const { terms, residualDeviation } = explain(means, [factor(age.map((_, at) => at === 7))])
  const { low, high } = terms[0]!.effects[0]!
  expect(high! - low!).toBeGreaterThan(2 * 1.96 * residualDeviation)
})

test('what cannot be fitted says why', () => {
  const same = age.map(() => 0.1)
  const nested = factor(site.map((name) => name === 'x'))
  expect(explain(means, [terms[3], nested])).toEqual({ failure: 'COLLINEAR', term: 1 })
  expect(explain(same, terms)).toEqual({ failure: 'CONSTANT' })
  expect(explain(age, terms)).toEqual({ failure: 'EXACT_FIT' })
  expect(explain(means.with(0, 1e200), terms)).toEqual({ failure: 'OVERFLOW' })
})
