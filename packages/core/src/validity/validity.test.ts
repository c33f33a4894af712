import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import fixture from '../../fixtures/validity.json' with { type: 'json' }
import { bySubject } from '../fairness/sample.ts'
import { kendallTau } from '../stats/kendall.ts'
import { summariseLightness } from './distribution.ts'
import { estimateValidity } from './figures.ts'
import { labelTests } from './label-tests.ts'
import { rowsOf, type ValiditySample, withReference } from './sample.ts'
import { definitionOf, STATISTICS, type ValidityFigure } from './statistics.ts'

type Rows = Record<'subject' | 'group' | 'category' | 'lightness', number[]> & { reference: (number | null)[] }

const QUICK = { resamples: 50, seed: 0, level: 0.95 }
const ALL = Object.keys(STATISTICS).map((statistic) => ({ statistic }) as ValidityFigure)

const sampleOf = (rows: Rows): ValiditySample => ({
  lightness: Float64Array.from(rows.lightness),
  reference: Float64Array.from(rows.reference, (value) => value ?? NaN),
  groupOf: Int32Array.from(rows.group),
  categoryOf: Int32Array.from(rows.category),
  subjects: bySubject(Int32Array.from(rows.subject)),
  pair: { darker: 0, lighter: 1 },
})

describe.each(fixture.cases)('a synthetic study, against SciPy and statsmodels', (expected) => {
  const sample = sampleOf(expected.rows)
  const valueOf = (figure: ValidityFigure) => estimateValidity(sample, [figure], null)[0]!.value

  it('gives each figure', () => {
    for (const [statistic, value] of Object.entries(expected.figures))
      expect(valueOf({ statistic } as ValidityFigure), statistic).toEqual(value && expect.closeTo(value, 9))
    expected.tauWithin.forEach((tau, group) => expect(valueOf({ statistic: 'tau', group })).toBeCloseTo(tau, 12))
    for (const [category, rate] of Object.entries(expected.errorRates))
      expect(valueOf({ statistic: 'errorRate', category: Number(category) })).toBeCloseTo(rate, 12)
    const tau = kendallTau(sample.reference, sample.lightness, withReference(sample, rowsOf(sample, {})))
    expect(tau(new Int32Array(sample.lightness.length).fill(1))).toBeCloseTo(expected.continuousTau, 12)
  })

  it('gives the quantiles and the histogram', () => {
    const l = sample.lightness
    const { minimum, lowerQuartile, median, upperQuartile, maximum, histogram, swatches } = summariseLightness(
      { l, a: l, b: l },
      rowsOf(sample, {}),
    )
    expect([minimum, lowerQuartile, median, upperQuartile, maximum]).toEqual(
      expected.quantiles.map((value) => expect.closeTo(value, 9)),
    )
    expect(histogram.map(({ count }) => count)).toEqual(expected.histogram)
    expect([swatches[0]!.l, swatches.at(-1)!.l]).toEqual([minimum, maximum])
  })

  it('gives the tests, with each subject once', () => {
    const { chiSquared, addingGroup, addingCategory } = labelTests(sample)
    const { statistic, degreesOfFreedom, p, smallCells } = chiSquared!
    const logs = (values: number[]) => values.map((value) => Math.log(value).toFixed(6))
    expect(logs([statistic, degreesOfFreedom, p, smallCells])).toEqual(logs(expected.chiSquared))
    expect(logs([addingGroup!.f, addingGroup!.p, addingGroup!.numeratorDf])).toEqual(logs(expected.addingGroup))
    expect(logs([addingCategory!.f, addingCategory!.p, addingCategory!.numeratorDf])).toEqual(
      logs(expected.addingCategory),
    )
  })

  it('gives the intervals of a bootstrap of subjects, but for chance', () => {
    for (const [statistic, [low, high]] of Object.entries(expected.intervals) as [string, [number, number]][]) {
      const [ours] = estimateValidity(sample, [{ statistic } as ValidityFigure], { ...QUICK, resamples: 2000 })
      expect(Math.abs(ours!.low! - low)).toBeLessThan(0.07 * (high - low))
      expect(Math.abs(ours!.high! - high)).toBeLessThan(0.07 * (high - low))
    }
  })
})

const someRows = fc.array(
  fc.record({
    subject: fc.integer({ min: 0, max: 7 }),
    group: fc.integer({ min: -1, max: 2 }),
    category: fc.integer({ min: 0, max: 3 }),
    lightness: fc.constantFrom(30.1, 44.7, 52.3, 60.9),
    reference: fc.constantFrom(null, 40.1, 55.3),
    weight: fc.integer({ min: 0, max: 3 }),
  }),
  { maxLength: 14 },
)
const columnsOf = (rows: Record<string, number | null>[]) =>
  Object.fromEntries(
    ['subject', 'group', 'category', 'lightness', 'reference'].map((name) => [name, rows.map((row) => row[name])]),
  ) as Rows

it('counts a weight as that many copies of the row', () => {
  const measured = (sample: ValiditySample, figure: ValidityFigure, weights: number[]) =>
    definitionOf(figure).prepare(sample, rowsOf(sample, {}), figure).measure(Int32Array.from(weights))
  fc.assert(
    fc.property(someRows, (rows) => {
      const copies = rows.flatMap((row) => Array.from({ length: row.weight }, () => ({ ...row, weight: 1 })))
      for (const figure of ALL.filter(({ statistic }) => !/range/i.test(statistic))) {
        const [weighted, copied] = [rows, copies].map((list) =>
          measured(
            sampleOf(columnsOf(list)),
            figure,
            list.map(({ weight }) => weight),
          ),
        )
        expect(weighted, figure.statistic).toEqual(Number.isNaN(copied) ? NaN : expect.closeTo(copied!, 5))
      }
    }),
    { seed: 1 },
  )
})

it('gives any sample a finite figure with an interval, or a reason', () => {
  fc.assert(
    fc.property(someRows, (rows) => {
      const sample = sampleOf(columnsOf(rows))
      for (const { value, low, high, reason } of estimateValidity(sample, ALL, QUICK))
        expect(reason !== null || [value, low, high].every(Number.isFinite)).toBe(true)
      const { n, ...tests } = labelTests(sample)
      expect(Object.values(tests).every((test) => test === null || (n > 1 && test.p >= 0 && test.p <= 1))).toBe(true)
    }),
    { seed: 2 },
  )
})

it('does not narrow an interval when each colour is repeated, nor claim certainty of no errors', () => {
  const rows = Array.from({ length: 20 }, (_, subject) => ({
    ...{ subject, group: subject % 2, category: 0 },
    ...{ lightness: 30 + 30 * (subject % 2) + subject, reference: 30 + subject },
  }))
  const figures: ValidityFigure[] = [{ statistic: 'correlation' }, { statistic: 'equalErrorRate' }]
  const [single, rate] = estimateValidity(sampleOf(columnsOf(rows)), figures, QUICK)
  const [repeated] = estimateValidity(sampleOf(columnsOf([...rows, ...rows, ...rows])), figures, QUICK)
  expect(repeated).toMatchObject({ low: expect.closeTo(single!.low!, 9), high: expect.closeTo(single!.high!, 9) })
  // scipy.stats.binomtest(0, 10).proportion_ci()
  expect(rate).toMatchObject({ value: 0, low: 0, high: expect.closeTo(0.308497, 6) })
})
