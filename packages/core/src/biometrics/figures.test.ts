import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import fixture from '../../fixtures/biometrics.json' with { type: 'json' }
import { DEFAULT_RESAMPLING } from '../stats/resampling.ts'
import { clustersOf, linkedSubjects } from './clusters.ts'
import { sortedScores } from './comparisons.ts'
import { differentialInterval, DIFFERENTIALS, differentialValue, rateDifferences } from './differentials.ts'
import { probeRanks, rankRate } from './identification.ts'
import { rateInterval } from './rate-interval.ts'
import { resampledDPrime, resampledFigure, type ScoreFigure } from './resampled-figures.ts'
import { splitScores } from './split.ts'
import { syntheticComparisons, syntheticScores } from './synthetic-scores.ts'
import { syntheticStudy } from './synthetic-study.ts'

describe('resampling by cell', () => {
  const plan = { seed: 1, groups: [{ subjects: 45 }], captures: fixture.captures }
  const pairs = [...syntheticComparisons(plan)].map((pair, at) => ({ ...pair, similarity: fixture.scores[at]! }))
  const [overall] = splitScores({ ...syntheticScores(plan), scores: sortedScores(pairs) })
  const resampling = { ...DEFAULT_RESAMPLING, resamples: 2000 }
  const figures: Record<string, ScoreFigure> = {
    eer: { name: 'eer' },
    fnmrAt: { name: 'fnmrAt', fmr: fixture.fmr },
    fmr: { name: 'errorRate', kind: 'nonMated', threshold: fixture.threshold },
    fnmr: { name: 'errorRate', kind: 'mated', threshold: fixture.threshold },
  }

  it.each(Object.entries(fixture.standardErrors))(
    'spreads %s as scoring every resample again does',
    (name, expected) => {
      const values = figures[name]
        ? resampledFigure(overall!, figures[name], resampling)
        : resampledDPrime(overall!, resampling)
      const mean = values.reduce((sum, value) => sum + value) / values.length
      const error = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length)
      // Two sets of 2,000 resamples differ by 2.2% in their spread.
      expect(Math.abs(error / expected - 1)).toBeLessThan(0.07)
    },
  )
})

it('takes samples for one subject if they are declared so or mated, however indirectly', () => {
  const { mated } = sortedScores(
    [
      [0, 1],
      [1, 4],
      [5, 3],
    ].map(([probe, reference]) => ({ probe: probe!, reference: reference!, similarity: 1, mated: true })),
  )
  expect([...linkedSubjects(Int32Array.of(-1, -1, 7, 7, -1, -1, -1), mated)]).toEqual([0, 0, 1, 1, 0, 1, 2])
})

it("keeps a subject in one cluster, and a small group's subjects in different ones", () => {
  const subjectOf = Int32Array.from({ length: 2 * 1280 }, (_, sample) => sample >> 1)
  const groupOf = subjectOf.map((subject) => Number(subject % 128 === 0))
  const { count, ofSample } = clustersOf({ scores: sortedScores([]), subjectOf, groupOf, groups: 2 })
  expect(count).toBe(128)
  expect(ofSample.every((cluster, sample) => cluster === ofSample[sample ^ 1])).toBe(true)
  expect(new Set(ofSample.filter((_, sample) => groupOf[sample])).size).toBe(10)
})

it('bounds a rate of 0 by its subjects, and never lower for one error more', () => {
  const support = { comparisons: 9000, subjects: 100, units: 100 }
  const none = rateInterval(0, new Float64Array(10), support, 0.95)!
  // SciPy's exact interval of 0 in 100.
  expect(none).toEqual({ low: 0, high: expect.closeTo(0.036217, 6) })
  expect(rateInterval(1 / 9000, Float64Array.of(0, 2 / 9000), support, 0.95)!.high).toBeGreaterThanOrEqual(none.high)
  expect(rateInterval(0.1, Float64Array.of(0.1), { ...support, subjects: 1 }, 0.95)).toBeNull()
})

describe.each(Object.entries(DIFFERENTIALS))('%s', (name, differential) => {
  const parity = name === 'garbe' ? 0 : 1
  const measure = (rates: number[]) => {
    const support = { comparisons: 1e5, subjects: 1e4, units: 1e4 }
    const groups = rates.map((rate, group) => {
      const resampled = Float64Array.from({ length: 200 }, (_, round) => rate + 0.004 * Math.sin(round * (group + 1)))
      return Number.isNaN(rate) ? null : { rate, resampled, support }
    })
    const differences = rateDifferences(groups, { ...DEFAULT_RESAMPLING, resamples: 200 })
    return {
      value: differentialValue(differential, [{ weight: 1, of: Float64Array.from(rates) }]),
      ...differentialInterval(differential, [{ weight: 1, of: differences }]),
    }
  }

  it('is at parity for equal rates, and has parity in its interval until a pair differs', () => {
    expect(measure([0.05, NaN, 0.05, 0.05]).value).toBeCloseTo(parity, 12)
    const [close, apart] = [measure([0.05, NaN, 0.052, 0.049]), measure([0.05, NaN, 0.1, 0.049])]
    expect([close.low, close.high]).toContain(parity)
    expect(apart.low > parity || apart.high < parity).toBe(true)
    for (const { low, value, high } of [close, apart]) expect(low < value && value < high).toBe(true)
  })
})

it('covers true rates, finds planted differentials, and finds no others', () => {
  const study = (shifts: object) =>
    syntheticStudy({ groups: [{ subjects: 40 }, { subjects: 40, ...shifts }], captures: 3 }, 30, 100)
  for (const { covered, found } of Object.values(study({}))) {
    expect(covered).toBeGreaterThanOrEqual(0.85)
    expect(found).toBeLessThanOrEqual(0.1)
  }
  const [mated, nonMated] = [study({ matedShift: -1 }), study({ nonMatedShift: 1 })]
  expect(Math.min(mated.fnmr.found, nonMated.fmr.found)).toBeGreaterThanOrEqual(0.8)
  expect(Math.max(mated.fmr.found, nonMated.fnmr.found)).toBeLessThanOrEqual(0.1)
})

it.skipIf(!hasPublicData)("gives bob.measure's CMC of bob's example", () => {
  const rows = readFileSync(publicData('scores', 'bob', 'scores-cmc-4col.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
  const names = [...new Set(rows.flatMap(([claimed, , probe]) => [claimed, probe]))]
  const scores = sortedScores(
    rows.map(([claimed, real, probe, score]) => ({
      probe: names.indexOf(probe),
      reference: names.indexOf(claimed),
      similarity: Number(score),
      mated: claimed === real,
    })),
  )
  const subjectOf = linkedSubjects(new Int32Array(names.length).fill(-1), scores.mated)
  const [ranks] = probeRanks({ scores, subjectOf, groupOf: new Int32Array(names.length), groups: 1 }, false)
  expect(ranks).toMatchObject({ subjects: 20, mostCandidates: 20, probesWithoutMate: 0 })
  expect(fixture.exampleCmc.map((_, at) => rankRate(ranks!, at + 1))).toEqual(fixture.exampleCmc)
})
