import fc from 'fast-check'
import { expect, it } from 'vitest'
import { bySubject } from '../../fairness/sample.ts'
import { groupsAfter } from '../../fairness/sensitivity/relabelling.ts'
import { seededRandom } from '../../stats/resampling.ts'
import { type Comparison, sortedScores } from '../comparisons.ts'
import { resampledFigure } from '../resampled-figures.ts'
import { splitScores } from '../split.ts'
import { syntheticScores } from '../synthetic-scores.ts'
import { errorTable, groupErrors } from './error-table.ts'
import { drawnErrorGaps, errorTippingPoint } from './relabelled-errors.ts'
import { resampledRates } from './resampled-rates.ts'

const KINDS = ['mated', 'nonMated'] as const
const DESIGNS = {
  once: (a, b) => a < b,
  bothWays: (a, b) => a !== b,
  gallery: (a, b) => a % 2 === 0 && b % 2 === 1,
  sparse: (a, b) => (a * 7 + b * 3) % 11 === 0,
} satisfies Record<string, (a: number, b: number) => boolean>

/** Scores of 0 to 3, with a few comparisons missing or repeated. */
function comparisons(samples: number, design: keyof typeof DESIGNS, mated: boolean, random: () => number) {
  const rows: Comparison[] = []
  for (let probe = 0; probe < samples; probe++) {
    for (let reference = 0; reference < samples; reference++) {
      const times = DESIGNS[design](probe, reference) ? Math.floor(0.9 + 1.2 * random()) : 0
      for (let time = 0; time < times; time++)
        rows.push({ probe, reference, mated, similarity: Math.floor(4 * random()) })
    }
  }
  return rows
}

function counted(rows: Comparison[], threshold: number, groupOf: (sample: number) => number, group: number) {
  const own = rows.filter(({ probe, reference }) => groupOf(probe) === group && groupOf(reference) === group)
  return { comparisons: own.length, errors: own.filter((row) => row.similarity >= threshold !== row.mated).length }
}

const designs = fc.constantFrom(...(Object.keys(DESIGNS) as (keyof typeof DESIGNS)[]))

it('gives the counts of a scan of the scores, in any design and under any groups', () => {
  fc.assert(
    fc.property(fc.nat(), designs, fc.constantFrom(...KINDS), fc.nat(4), (seed, design, kind, threshold) => {
      const random = seededRandom(seed)
      const below = (length: number, end: number) =>
        Int32Array.from({ length }, () => Math.floor(random() * (end + 1)) - 1)
      const [rows, unitOf, groupOf] = [comparisons(14, design, kind === 'mated', random), below(14, 8), below(8, 2)]
      const found = groupErrors(errorTable(sortedScores(rows)[kind], kind, threshold, unitOf, 8), groupOf, 2)
      for (const group of [0, 1]) {
        expect({ errors: found.errors[group], comparisons: found.comparisons[group] }).toEqual(
          counted(rows, threshold, (sample) => groupOf[unitOf[sample]!] ?? -1, group),
        )
      }
    }),
    { seed: 1, numRuns: 400 },
  )
})

it('lists little more than the errors where every two samples are compared', () => {
  const { scores, subjectOf } = syntheticScores({ seed: 1, groups: [{ subjects: 100 }], captures: 3 })
  const table = errorTable(scores.nonMated, 'nonMated', 2.5, Int32Array.from(subjectOf.keys()), 300)
  expect(scores.nonMated.probe).toHaveLength(44_550)
  expect(table.partner.length).toBeLessThan(3000)
})

it.each(KINDS)('gives the resamples that the %s scores themselves give', (kind) => {
  const resampling = { resamples: 20, seed: 3, level: 0.95 }
  const planted = syntheticScores({ seed: 2, groups: [{ subjects: 90 }, { subjects: 60 }], captures: 3 })
  const sample = { ...planted, groupOf: planted.groupOf.map((group, at) => (at % 7 === 0 ? 1 - group : group)) }
  const { scores, subjectOf, groupOf } = sample
  const table = errorTable(scores[kind], kind, 1.5, Int32Array.from(groupOf.keys()), groupOf.length)
  const units = { table, groupOf, subjects: bySubject(subjectOf), compared: Uint8Array.of(1, 1) }
  expect(resampledRates(units, kind, resampling)).toMatchObject(
    splitScores(sample).map((group) => ({
      support: group.support[kind],
      resampled: resampledFigure(group, { name: 'errorRate', kind, threshold: 1.5 }, resampling),
    })),
  )
})

/** Eight units of two samples, in three ordered categories that are also the groups. */
function smallCase(seed: number, design: keyof typeof DESIGNS) {
  const random = seededRandom(seed)
  const rows = comparisons(16, design, false, random)
  const label = Int16Array.from({ length: 8 }, () => Math.floor(random() * 3))
  const unitOf = Int32Array.from({ length: 16 }, (_, at) => at >> 1)
  const sample = {
    table: errorTable(sortedScores(rows).nonMated, 'nonMated', 2, unitOf, 8),
    ...{ subjects: bySubject(Int32Array.from(label.keys())), groupOf: Int32Array.from(label) },
    compared: Uint8Array.of(1, 1, 1),
  }
  const places = { stratum: new Int32Array(8), groupAt: Int32Array.of(0, 1, 2) }
  const rateOf = (groupOf: ArrayLike<number>, group: number) => {
    const { errors, comparisons } = counted(rows, 2, (at) => groupOf[at >> 1]!, group)
    return errors / comparisons
  }
  const given = Uint8Array.from({ length: 24 }, () => Number(random() < 0.5))
  return { relabelling: { sample, label, categories: 3, ordered: true, bySubject: true, ...places }, given, rateOf }
}

it('brackets the tipping point that brute force finds, and mostly meets it', () => {
  let [solvable, met, proven] = [0, 0, 0]
  for (let seed = 0; seed < 300; seed++) {
    const { relabelling, given, rateOf } = smallCase(seed, (['once', 'bothWays', 'gallery'] as const)[seed % 3]!)
    const { label } = relabelling
    const rates = [0, 1, 2].map((group) => rateOf(label, group))
    const defined = rates.filter((rate) => !Number.isNaN(rate))
    if (defined.length < 2) continue
    const [high, low] = [rates.indexOf(Math.max(...defined)), rates.lastIndexOf(Math.min(...defined))]
    const erased = (groupOf: ArrayLike<number>) => rateOf(groupOf, high) - rateOf(groupOf, low) <= 1e-12
    const fewest = (groupOf: number[], unit: number): number => {
      if (unit === label.length) return erased(groupOf) ? 0 : Infinity
      const steps = [label[unit]! - 1, label[unit]! + 1].filter((to) => to >= 0 && to < 3 && given[unit * 3 + to])
      return Math.min(fewest(groupOf, unit + 1), ...steps.map((to) => 1 + fewest(groupOf.with(unit, to), unit + 1)))
    }
    const [best, point] = [fewest([...label], 0), errorTippingPoint(relabelling, given, 1)!]
    expect(point.atLeast).toBeLessThanOrEqual(best)
    if (point.count !== null) expect(erased(groupsAfter(relabelling, point.moves))).toBe(true)
    if (point.exact) expect(point.count ?? Infinity).toBe(best)
    solvable += Number(best < Infinity)
    met += Number(point.count === best)
    proven += Number(point.exact)
  }
  expect(solvable).toBeGreaterThan(150)
  expect(met / solvable).toBeGreaterThan(0.9)
  expect(proven).toBeGreaterThan(100)
})

it("moves all of a subject's samples with a drawn label", () => {
  const { relabelling, rateOf } = smallCase(5, 'once')
  const other = (relabelling.label[0]! + 1) % 3
  const probabilities = new Float32Array(24).fill(1, other, other + 1)
  const rates = [0, 1, 2].map((group) => rateOf(relabelling.label.with(0, other), group)).filter((rate) => rate >= 0)
  const spread = drawnErrorGaps(relabelling, probabilities, { resamples: 5, seed: 0, level: 0.95 })
  expect(spread).toMatchObject({ sd: 0, mean: Math.max(...rates) - Math.min(...rates) })
})
