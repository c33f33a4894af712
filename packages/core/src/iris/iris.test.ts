// All pixels here are synthetic. Expected mixtures, votes and coordinates come from fixtures/record_iris.py.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import fixture from '../../fixtures/iris.json' with { type: 'json' }
import { DEFAULT_RESAMPLING, seededRandom } from '../stats/resampling.ts'
import { EM_OPTIONS, fitColourModel, pixelVotes } from './colour-model.ts'
import { evaluateSpace, foldsOf } from './evaluation.ts'
import { fitMixture } from './mixture.ts'
import { chromaticityOf, irisColour, pixelsUnderNeutralLight, underNeutralLight } from './pixel-colour.ts'
import { shiftsBetween, shiftSteps, subjectsOfShifts } from './shifts.ts'
import { COLOUR_SPACES, inSpace } from './spaces.ts'
import { decideColour, voteRulesOf } from './votes.ts'

const near = (numbers: number[], digits: number) => numbers.map((number) => expect.closeTo(number, digits))
const IRIS = ['black', 'brown', 'green', 'blue']

function fromFixtureStart(pixels: number[], options = {}) {
  const start = [0.5, 0.3, 0.2].map((weight, at) => ({
    weight,
    mean: pixels.slice(3 * at, 3 * at + 3),
    covariance: [400, 0, 0, 0, 400, 0, 0, 0, 400],
  }))
  return fitMixture(Float64Array.from(pixels), start, { ...EM_OPTIONS, ...options })
}

test.each(fixture.fits)('EM equals scikit-learn after $iterations iterations', (expected) => {
  const { maxIterations, tolerance, iterations, converged, logLikelihood, numbers } = expected
  const fit = fromFixtureStart(fixture.pixels.brown, { maxIterations, tolerance })
  expect(fit).toMatchObject({ iterations, converged, logLikelihood: expect.closeTo(logLikelihood, 9) })
  expect(fit.components.flatMap(({ weight, mean, covariance }) => [weight, ...mean, ...covariance])).toEqual(
    near(numbers, 8),
  )
})

test("pixels vote as under scikit-learn's likelihoods, and each eye counts alike", () => {
  const { brown, green, eye } = fixture.pixels
  const model = { space: 'RGB' as const, mixtures: [null, fromFixtureStart(brown), fromFixtureStart(green)] }
  const [forBrown, forGreen] = fixture.votes as [number, number]
  expect(pixelVotes(model, [Uint8Array.from(eye)])).toEqual(near([0, forBrown, forGreen], 12))
  expect(pixelVotes(model, [Uint8Array.from(eye), Uint8Array.of(85, 90, 55)])).toEqual(
    near([0, forBrown / 2, (forGreen + 1) / 2], 12),
  )
})

test("colour spaces equal scikit-image's", () => {
  const { RGB, HSV, CIELAB, CIELUV } = fixture.colours
  const pixels = Uint8Array.from(RGB)
  const onCircle = HSV.flatMap(([h, s, v]) => [
    100 * s! * Math.cos(2 * Math.PI * h!),
    100 * s! * Math.sin(2 * Math.PI * h!),
    100 * v!,
  ])
  expect([...inSpace(pixels, 'HSV')]).toEqual(near(onCircle, 9))
  // The two round the primaries of sRGB differently.
  expect([...inSpace(pixels, 'CIELAB')]).toEqual(near(CIELAB, 1))
  expect([...inSpace(pixels, 'CIELUV')]).toEqual(near(CIELUV, 1))
})

test.each([
  ['rule 1', [0.71, 0.29, 0, 0], 'black', 'MOSTLY_BLACK'],
  ['black between the rules', [0.7, 0.3, 0, 0], 'black', 'MAJORITY'],
  ['black at a half', [0.5, 0.25, 0.25, 0], 'black', 'MAJORITY'],
  ['rule 2', [0.45, 0.4, 0.1, 0.05], 'brown', 'SECOND_STRONGEST'],
  ['rule 3 before rule 2', [0.4, 0.3, 0.25, 0.05], 'green', 'BROWN_AND_GREEN'],
  ['just out of the same range', [0.4, 0.3, 0.24, 0.06], 'brown', 'SECOND_STRONGEST'],
  ['a blue eye with equal traces of brown and green', [0.45, 0.06, 0.06, 0.43], 'blue', 'SECOND_STRONGEST'],
  ['another majority', [0.2, 0.36, 0.34, 0.1], 'brown', 'MAJORITY'],
])('votes: %s', (_, shares, colour, rule) => {
  expect(decideColour(shares, voteRulesOf(IRIS))).toEqual({ category: IRIS.indexOf(colour), rule })
})

test('the same range is a parameter, and a scale without black has only the majority', () => {
  expect(decideColour([0.4, 0.35, 0.2, 0.05], voteRulesOf(IRIS, 0.15)).rule).toBe('BROWN_AND_GREEN')
  expect(decideColour([0.4, 0.3, 0.3], voteRulesOf(['hazel', 'Brown', 'Green']))).toEqual({
    category: 0,
    rule: 'MAJORITY',
  })
})

test('no range is wide enough to give a green that has no votes', () => {
  expect(decideColour([0.45, 0.3, 0, 0.25], voteRulesOf(IRIS, 0.4))).toEqual({ category: 1, rule: 'SECOND_STRONGEST' })
})

const CENTRES = [
  [28, 24, 22],
  [100, 60, 35],
  [95, 115, 70],
  [90, 125, 160],
]
/** A fifth of it is pupil. */
function eyeOf(centre: number[], random: () => number) {
  return Uint8Array.from({ length: 300 }, (_, at) => (at < 60 ? 15 : centre[at % 3]!) + 16 * (random() - 0.5))
}
const plan = { categories: 4, rules: voteRulesOf(IRIS), folds: 4, seed: 1 }

describe('evaluation', () => {
  test.each(COLOUR_SPACES)('finds planted colours in %s', (space) => {
    const random = seededRandom(1)
    const photos = Array.from({ length: 16 }, (_, at) => ({
      subject: at,
      category: at % 4,
      eyes: [eyeOf(CENTRES[at % 4]!, random)],
    }))
    const { confusion, rates, meanRate } = evaluateSpace(photos, space, { ...plan, folds: null })
    expect(confusion).toEqual(IRIS.map((_, row) => IRIS.map((_, column) => Number(row === column))))
    // Wilson's interval of 1 in 1.
    expect(rates[0]).toMatchObject({ value: 1, low: expect.closeTo(0.2065, 4) })
    expect(meanRate).toMatchObject({ value: 1, low: null })
  })

  test('labels that only memory of the subject could give are not found', () => {
    const random = seededRandom(2)
    // Each subject's colour is the nearest to two subjects with the other label. Without pupils, three components can
    // remember a label's three subjects.
    const photos = Array.from({ length: 18 }, (_, at) => {
      const subject = at % 6
      return { subject, category: 1 + (subject % 2), eyes: [eyeOf([60 + 25 * subject, 80, 60], random).slice(60)] }
    })
    const seen = fitColourModel(photos, 4, 'RGB')
    const given = photos.map(({ eyes }) => decideColour(pixelVotes(seen, eyes), plan.rules).category)
    expect(given.filter((colour, at) => colour === photos[at]!.category).length).toBeGreaterThan(14)
    const { meanRate, rates } = evaluateSpace(photos, 'RGB', { ...plan, folds: 6 })
    expect(meanRate.value).toBeLessThan(0.5)
    expect(rates[0]).toMatchObject({ value: null, reason: expect.stringContaining('No photo') })
  })

  test('no subject crosses a fold, and each colour is dealt out evenly', () => {
    const subjects = fc.array(fc.record({ category: fc.nat(3), photos: fc.integer({ min: 1, max: 4 }) }))
    const property = fc.property(subjects, fc.integer({ min: 2, max: 6 }), fc.integer(), (people, folds, seed) => {
      const photos = people.flatMap(({ category, photos }, subject) => Array(photos).fill({ subject, category }))
      const foldOf = foldsOf(photos, folds, seed)
      const own = people.map((_, subject) => [...new Set(foldOf.filter((_, at) => photos[at].subject === subject))])
      expect(own.every((folds) => folds.length === 1)).toBe(true)
      for (const colour of IRIS.keys()) {
        const sizes = Array.from(
          { length: folds },
          (_, fold) => people.filter(({ category }, at) => category === colour && own[at]![0] === fold).length,
        )
        expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1)
      }
    })
    fc.assert(property, { seed: 8 })
  })

  test('two drawn regions of a colour are enough to learn it in every fold', () => {
    const photos = Array.from({ length: 20 }, (_, subject) => {
      const category = 1 + (subject % 2)
      const eyes = [Uint8Array.from(CENTRES[category]!)]
      return { subject, category, eyes, trainingEyes: subject < 4 ? eyes : [] }
    })
    const rateWith = (seed: number) => evaluateSpace(photos, 'RGB', { ...plan, folds: 2, seed }).meanRate.value
    expect([1, 2, 3, 4, 5].map(rateWith)).toEqual([1, 1, 1, 1, 1])
  })
})

test('of very many eyes, a model learns the whole iris, and not only the pupil in its middle', () => {
  const [pupil, iris] = [[10, 10, 10], CENTRES[3]!]
  const eye = Uint8Array.from([iris, iris, pupil, iris, iris].flat())
  const [mixture] = fitColourModel([{ category: 0, eyes: Array(20_000).fill(eye) }], 1, 'RGB').mixtures
  const blue = mixture!.components.reduce((sum, { weight, mean }) => sum + weight * mean[2]!, 0)
  expect(blue).toBeCloseTo((4 * 160 + 10) / 5, 1)
})

test('an iris of one flat colour can be learnt', () => {
  const photos = CENTRES.map((centre, category) => ({ category, eyes: [Uint8Array.from(centre)] }))
  const model = fitColourModel(photos, 4, 'CIELUV')
  expect(pixelVotes(model, photos[2]!.eyes)).toEqual([0, 0, 1, 0])
})

test("an iris's colour leaves out the pupil and a highlight", () => {
  const pixels = Uint8Array.from(
    [
      [0, 0, 0],
      [100, 60, 40],
      [255, 255, 255],
      [100, 60, 40],
    ].flat(),
  )
  expect(irisColour(pixels)).toEqual([100, 60, 40])
  expect(chromaticityOf([100, 60, 40])).toEqual({ r: 0.5, g: 0.3 })
  expect(chromaticityOf([0, 0, 0])).toBeNull()
})

test('the sclera takes a cast out', () => {
  // IEC 61966-2-1. These gains leave the luminance of grey as it is.
  const gains = [1.4, 1 - (0.4 * 0.2126 - 0.5 * 0.0722) / 0.7152, 0.5]
  const cast = (colour: number[]) =>
    colour.map(
      (level, at) => 255 * (1.055 * (((level / 255 + 0.055) / 1.055) ** 2.4 * gains[at]!) ** (1 / 2.4) - 0.055),
    ) as [number, number, number]
  const [iris, sclera] = [cast([95, 135, 168]), cast([200, 200, 200])]
  expect(underNeutralLight(iris, sclera)).toEqual(near([95, 135, 168], 1))
  const corrected = pixelsUnderNeutralLight(Uint8Array.from(iris, Math.round), sclera)
  expect([...corrected].map((level, at) => Math.abs(level - [95, 135, 168][at]!) <= 1)).toEqual([true, true, true])
})

test('a shift is measured within subjects, each of whom counts once', () => {
  const eye = (subject: number, level: number, r: number, g: number) => ({ subject, block: subject, level, r, g })
  const eyes = [
    ...[eye(0, 0, 0.4, 0.3), eye(0, 1, 0.42, 0.34), eye(0, 1, 0.44, 0.34)],
    ...[eye(1, 0, 0.3, 0.3), eye(1, 1, 0.29, 0.3)],
    ...[eye(2, 1, 0.9, 0.1), eye(3, 2, 0.3, 0.3)],
  ]
  const [first, unpaired] = shiftsBetween(eyes, 3, DEFAULT_RESAMPLING)
  const estimate = (value: number, low: number, high: number) => {
    const numbers = near([value, low, high], 12)
    return { value: numbers[0], low: numbers[1], high: numbers[2] }
  }
  expect(first).toMatchObject({
    subjects: 2,
    r: estimate(0.01, -0.01, 0.03),
    g: estimate(0.02, 0, 0.04),
    distance: estimate(0.03, 0.01, 0.05),
  })
  expect(unpaired).toMatchObject({ from: 0, to: 2, subjects: 0, distance: { value: null } })
  expect(subjectsOfShifts(eyes)).toEqual([2])
})

test('only subjects who were seen at two levels are charged for resampling', () => {
  const eyes = Array.from({ length: 24 }, (_, at) => ({ subject: at, block: at, level: at % 12, r: 0.4, g: 0.3 }))
  const stepsOf = (some: typeof eyes, resamples: number) => shiftSteps(some, 12, { ...DEFAULT_RESAMPLING, resamples })
  expect(stepsOf(eyes, 10_000)).toBe(stepsOf(eyes, 100))
  const paired = [...eyes, { ...eyes[0]!, level: 1 }]
  expect(stepsOf(paired, 10_000)).toBeGreaterThan(stepsOf(paired, 100))
})
