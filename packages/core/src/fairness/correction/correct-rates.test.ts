import { describe, expect, test } from 'vitest'
import fixture from '../../../fixtures/correction.json'
import { selectImages, selectRatings } from '../../consensus/ratings.ts'
import { seededRandom } from '../../stats/resampling.ts'
import { type AuditPlan, noisyAccuracyAudit, syntheticAudit } from '../synthetic-audits.ts'
import { type CorrectedRates, correctRates } from './correct-rates.ts'
import { REASONS } from './identification.ts'
import type { NoisyAudit } from './noisy-audit.ts'
import { tallyPatterns } from './patterns.ts'
import { correctionSteps, refitsInFull } from './workload.ts'

const resampling = (resamples: number, seed = 1_000_000) => ({ resamples, seed, level: 0.95 })
const planted = (plan: Partial<AuditPlan> = {}) =>
  noisyAccuracyAudit(syntheticAudit({ seed: 0, images: 3000, ...plan }))
const valuesOf = ({ values }: CorrectedRates) => values.map(({ value }) => value)
const widthsOf = ({ values }: CorrectedRates) => values.map(({ low, high }) => high! - low!)
const near = (numbers: (number | null)[], digits: number) => numbers.map((number) => expect.closeTo(number!, digits))
const mean = (values: (number | boolean)[]) => values.reduce<number>((a, b) => a + Number(b), 0) / values.length

/** A pattern is three witnesses' counts of each label, then the cell. The third witness is a crowd, known by counts. */
function fromFixture(patterns: Record<string, number>): NoisyAudit {
  const images = Object.entries(patterns).flatMap(([pattern, count]) =>
    Array<number[]>(count).fill([...pattern].map(Number)),
  )
  const count = Int32Array.from(images.flatMap((digits) => digits.slice(0, 9)))
  const rates = [
    { hits: [0], trials: [0, 1] },
    { hits: [3], trials: [2, 3] },
  ]
  return {
    ratings: {
      categories: 3,
      starts: new Int32Array(images.length + 1).map((_, image) => 9 * image),
      rater: count.map((_, entry) => [0, 1, -1][Math.floor(entry / 3) % 3]!),
      category: Int16Array.from(count, (_, entry) => entry % 3),
      count,
    },
    pool: Int32Array.of(0, 1),
    outcome: Int32Array.from(images, (digits) => digits[9]!),
    outcomeCount: 4,
    subjectOf: null,
    groups: [0, 1, 2].map((bucket) => ({ bucket, rates })),
  }
}

function withImages(audit: NoisyAudit, images: number[]): NoisyAudit {
  const outcome = Int32Array.from(images, (image) => audit.outcome[image]!)
  return { ...audit, ratings: selectImages(audit.ratings, images), outcome }
}

function relabelled(audit: NoisyAudit, label: (given: number, entry: number) => number): NoisyAudit {
  return { ...audit, ratings: { ...audit.ratings, category: audit.ratings.category.map(label) } }
}

describe('against SciPy', () => {
  test.each([
    ['threeSources', true],
    ['ragged', false],
  ] as const)('%s: the same fit, and intervals as wide as the delta method gives', (name, inFull) => {
    const expected = fixture[name]
    const audit = fromFixture(expected.patterns)
    expect(refitsInFull(tallyPatterns(audit).rows.length, 3)).toBe(inFull)
    const corrected = correctRates(audit, resampling(600))
    expect(valuesOf(corrected)).toEqual(near(expected.values, 6))
    expect(valuesOf(corrected)).toEqual(near(expected.valuesWithoutPseudoCounts, 3))
    expect(corrected.shares).toEqual(near(expected.shares, 6))
    expect(corrected.convergence!.logLikelihood).toBeCloseTo(expected.logLikelihood, 7)
    widthsOf(corrected).forEach((width, group) => {
      expect(Math.abs(width / (2 * 1.96 * expected.standardErrors[group]!) - 1)).toBeLessThan(0.15)
    })
    const [first, , last] = expected.values as [number, number, number]
    expect(corrected.gap.value).toBeCloseTo(first - last, 6)
    expect(corrected.differences[1]).toMatchObject({ a: 0, b: 2, estimate: { value: corrected.gap.value } })
  })

  test("on a full table of independent images, the fit test is Pearson's", () => {
    const { patterns, pearson } = fixture.threeSources
    const { statistic, df, p, evenlyRated } = correctRates(fromFixture(patterns), resampling(600)).fit!
    expect(evenlyRated).toBe(true)
    expect(statistic).toBeCloseTo(pearson.statistic, 3)
    expect(Math.abs(df - pearson.df)).toBeLessThan(3)
    expect(Math.abs(p - pearson.p)).toBeLessThan(0.08)
  })
})

describe('on a planted truth', () => {
  const simulate = (runs: number, plan: Partial<AuditPlan>) =>
    Array.from({ length: runs }, (_, seed) =>
      correctRates(planted({ ...plan, seed }), resampling(60, 1_000_000 + seed)),
    )

  test('the gap is recovered, covered, and seldom warned of', () => {
    const runs = simulate(40, { images: 15_000 })
    expect(Math.abs(mean(runs.map(({ gap }) => gap.value!)) - 0.08)).toBeLessThan(0.005)
    expect(mean(runs.map(({ gap }) => gap.low! <= 0.08 && 0.08 <= gap.high!))).toBeGreaterThanOrEqual(0.85)
    expect(mean(runs.map(({ fit }) => fit!.p < 0.05))).toBeLessThanOrEqual(0.15)
  })

  test("a fair model's interval holds 0, with labels by subject and outcomes that go together", () => {
    const plan = { accuracies: [0.88, 0.88, 0.88], imagesPerSubject: 8, subjectCorrelation: 0.5, labelsBySubject: true }
    expect(mean(simulate(20, { ...plan, images: 4000 }).map(({ gap }) => gap.low === 0))).toBeGreaterThanOrEqual(0.8)
  })

  test('the fit test warns where images near a boundary mislead every source', () => {
    expect(correctRates(planted({ images: 15_000, world: 'foldedTypes' }), resampling(200)).fit!.p).toBeLessThan(0.01)
  })

  test('rating only the errors and a few others again does not bias the rates', () => {
    const audit = planted({ images: 60_000 })
    const kept = (entry: number, image = Math.floor(entry / 3)) =>
      entry % 3 === 0 || !audit.outcome[image] || image % 4 === 0
    const corrected = correctRates({ ...audit, ratings: selectRatings(audit.ratings, kept) }, resampling(5))
    expect(valuesOf(corrected)).toEqual(near([0.92, 0.88, 0.84], 2))
    expect(corrected.fit!.evenlyRated).toBe(false)
  })
})

describe('the input', () => {
  const audit = planted()
  const plain = correctRates(audit, resampling(50))

  test('may come in any order', () => {
    expect(correctRates(withImages(audit, [...audit.outcome.keys()].reverse()), resampling(50))).toEqual(plain)
  })

  test("may repeat a subject's image without narrowing an interval", () => {
    const images = [...audit.outcome.keys()].flatMap((image) => [image, image, image, image])
    const repeated = correctRates({ ...withImages(audit, images), subjectOf: Int32Array.from(images) }, resampling(400))
    const once = widthsOf(correctRates(audit, resampling(400)))
    widthsOf(repeated).forEach((width, group) => expect(Math.abs(width / once[group]! - 1)).toBeLessThan(0.2))
  })

  test('may have unused buckets and cells, and a group without trials', () => {
    const { ratings } = relabelled(audit, (given) => 2 * given)
    const groups = [0, 1, 2, 4].map((bucket) => ({ bucket, rates: [{ hits: [1], trials: [0, 1, 2] }] }))
    groups.push({ bucket: 0, rates: [{ hits: [2], trials: [2] }] })
    const spread = correctRates(
      { ...audit, ratings: { ...ratings, categories: 6 }, outcomeCount: 3, groups },
      resampling(20),
    )
    expect(valuesOf(spread).filter((value) => value !== null)).toEqual(near(valuesOf(plain), 3))
    expect(spread.values.map(({ reason }) => reason)).toEqual([null, REASONS.noClass, null, null, REASONS.noTrials])
    expect(spread.shares).toEqual(near([plain.shares[0]!, 0, plain.shares[1]!, 0, plain.shares[2]!, 0], 2))
    expect(spread.differences.map(({ a, b }) => `${a}-${b}`)).toEqual(['0-2', '0-3', '2-3'])
  })

  test('may have abstentions, and images without an outcome', () => {
    const some = withImages(audit, [...audit.outcome.keys()].slice(200))
    const abstained = relabelled(audit, (given, entry) => (entry < 300 ? -1 : given))
    const outcome = audit.outcome.map((cell, image) => (image >= 100 && image < 200 ? -1 : cell))
    expect(correctRates({ ...abstained, outcome }, null)).toEqual(correctRates(some, null))
  })

  test('may be a crowd, which is read with one matrix whether or not its raters are named', () => {
    const rater = audit.ratings.rater.map((_, entry) => entry % 100)
    const named = { ...audit, ratings: { ...audit.ratings, rater }, pool: new Int32Array(100) }
    const counted = { ...audit, ratings: { ...audit.ratings, rater: rater.map(() => -1) }, pool: new Int32Array() }
    expect(correctRates(named, null)).toEqual(correctRates(counted, null))
    expect(correctRates(named, null).gap.value).toBeCloseTo(plain.gap.value!, 2)
  })

  test('keeps apart the busy raters of a panel, and two panels of counts', () => {
    expect(correctRates({ ...audit, pool: new Int32Array(3) }, resampling(50))).toEqual(plain)
    const rater = audit.ratings.rater.map((witness) => -1 - witness)
    expect(valuesOf(correctRates({ ...audit, ratings: { ...audit.ratings, rater } }, null))).toEqual(
      near(valuesOf(plain), 9),
    )
  })

  test('has no gap with one group', () => {
    expect(correctRates({ ...audit, groups: audit.groups.slice(2) }, null).gap.reason).toBe(REASONS.oneGroup)
  })
})

describe('it declines', () => {
  const audit = planted()
  const random = seededRandom(1)
  const third = (label: (entry: number) => number) =>
    relabelled(audit, (given, entry) => (entry % 3 === 2 ? label(entry) : given))
  const twice = { ...audit.ratings, rater: audit.ratings.rater.map((witness) => witness % 2) }
  const oneBucket = { shares: [1, 0, 0], images: 100 }

  test.each<[string, NoisyAudit, string]>([
    ['two sources', planted({ sources: 2 }), REASONS.fewRatings(0)],
    ['two sources, of which one rated twice', { ...audit, ratings: twice }, REASONS.fewRatings(0)],
    ['many images of few subjects', planted({ imagesPerSubject: 100 }), REASONS.fewRatings(30)],
    ['no images', planted({ images: 0 }), REASONS.fewRatings(0)],
    ['a copied source', third((entry) => audit.ratings.category[entry - 1]!), REASONS.copy],
    ['a source that guesses', third(() => Math.floor(3 * random())), REASONS.uninformative],
    ['a source that always says the same', third(() => 0), REASONS.uninformative],
    ['one bucket', planted(oneBucket), REASONS.oneClass],
    [
      'too many cells',
      { ...audit, outcome: audit.outcome.map((_, at) => at % 700), outcomeCount: 700 },
      REASONS.tooLarge,
    ],
  ])('%s', (_, input, reason) => {
    const declined = correctRates(input, resampling(10))
    expect(declined).toMatchObject({
      reason,
      gap: { value: null, reason },
      values: Array(3).fill({ value: null, reason }),
    })
  })

  const reasonsFor = (plan: Partial<AuditPlan>) =>
    Array.from({ length: 20 }, (_, seed) => correctRates(planted({ ...plan, seed }), null).reason)

  test('two buckets that the sources cannot tell apart', () => {
    const alike = [0.1, 0.45, 0.45]
    const reasons = reasonsFor({ confusion: [[0.9, 0.05, 0.05], alike, alike] })
    expect(new Set(reasons)).toEqual(new Set([REASONS.singular, REASONS.swapped, REASONS.noConvergence]))
  })

  test('most audits with a bucket that holds only mistakes', () => {
    const reasons = reasonsFor({ shares: [0.5, 0, 0.5], images: 300 })
    expect(mean(reasons.map((reason) => reason !== null))).toBeGreaterThan(0.75)
    expect(reasons).toContain(REASONS.collapsed)
  })
})

test('small and odd audits give rates or a reason, and never NaN', () => {
  const random = seededRandom(2)
  const below = (limit: number) => Math.floor(random() * limit)
  const reasons = new Set<string | null>()
  for (let seed = 0; seed < 150; seed++) {
    const accuracies = [0, 1, 2].map(() => [0, 1, random()][below(3)]!)
    const [noise, plan] = [random() ** 2, { seed, images: 50 + below(300), sources: 3 + below(4), accuracies }]
    const audit = relabelled(planted(plan), (given) => (random() < noise ? below(4) - 1 : given))
    const corrected = correctRates(audit, resampling(5))
    reasons.add(corrected.reason)
    expect(correctionSteps(audit, resampling(5))).toBeGreaterThan(correctionSteps(audit, null))
    JSON.stringify(
      corrected,
      (_, value) => (expect(typeof value !== 'number' || Number.isFinite(value)).toBe(true), value),
    )
    for (const { value, low, high, reason } of [...corrected.values, corrected.gap]) {
      expect(value === null).toBe(reason !== null)
      if (value !== null) expect([0, low, high, 1]).toEqual([0, low!, high!, 1].sort((a, b) => a - b))
    }
  }
  expect([...reasons]).toEqual(expect.arrayContaining([null, REASONS.swapped, REASONS.singular]))
})
