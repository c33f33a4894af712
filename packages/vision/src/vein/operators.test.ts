import { seededRandom } from '@tonemark/core'
import { describe, expect, test } from 'vitest'
import bob from '../../fixtures/curvature.json' with { type: 'json' }
import recorded from '../../fixtures/vein.json' with { type: 'json' }
import { withOpenCv } from '../opencv.ts'
import { correlationAt, correlationMatcher } from './correlation.ts'
import { circularGabor, emphasised } from './enhancement.ts'
import { binaryPatterns } from './lbp.ts'
import { logGaborMagnitudes } from './log-gabor.ts'
import { centreLines, dentScores } from './maximum-curvature.ts'
import { blurred, median, type Plane, planeOf, type Tools } from './plane.ts'
import { largerCurvature } from './principal-curvature.ts'
import { REGION_HEIGHT, REGION_WIDTH } from './region.ts'
import { siftKeypoints } from './sift-keypoints.ts'

const using = <Result>(work: (tools: Tools) => Result) => withOpenCv((cv, own) => work({ cv, own }))
const valueAt = ({ data, width }: Plane, x: number, y: number) => data[y * width + x]!

/** A Gaussian valley through (40, 40), whose normal is at this angle. */
const valley = (depth: number, sigma: number, degrees: number) =>
  planeOf(81, 81, (x, y) => {
    const distance = (x - 40) * Math.cos((degrees * Math.PI) / 180) + (y - 40) * Math.sin((degrees * Math.PI) / 180)
    return 150 - depth * Math.exp(-(distance ** 2) / (2 * sigma ** 2))
  })

const texture = { width: bob.width, height: bob.height, data: Float32Array.from(Buffer.from(bob.picture, 'base64')) }

function unpacked(pattern: string): Plane {
  const bytes = Buffer.from(pattern, 'base64')
  return { ...texture, data: texture.data.map((_, at) => (bytes[at >> 3]! >> (at & 7)) & 1) }
}

/** Dice's coefficient, four sigmas clear of the border, which bob extends in another way. */
function overlap(a: Plane, b: Plane) {
  const border = 4 * bob.sigma
  let [shared, both] = [0, 0]
  for (let y = border; y < a.height - border; y++) {
    for (let x = border; x < a.width - border; x++) {
      shared += valueAt(a, x, y) * valueAt(b, x, y)
      both += valueAt(a, x, y) + valueAt(b, x, y)
    }
  }
  return (2 * shared) / both
}

describe('maximum curvature', () => {
  test("draws bob.bio.vein's lines", async () => {
    const lines = await using((tools) => centreLines(tools, texture, bob.sigma))
    expect(overlap(lines, unpacked(bob.maximum))).toBeGreaterThan(0.95)
  })

  test.each([
    [60, 4],
    [20, 6],
  ])(
    'scores a valley %d deep with a sigma of %d on its centre line, by curvature times width',
    async (depth, sigma) => {
      const scores = await using((tools) => dentScores(tools, valley(depth, sigma, 90), 2))
      // Smoothing leaves a Gaussian of this sigma, which curves upwards within one sigma of its centre. The upright
      // profile meets the whole curvature there, each diagonal one half of it, and the level one none.
      const smoothed = Math.hypot(sigma, 2)
      const expected = 2 * (((depth / 255) * sigma) / smoothed ** 3) * (2 * Math.floor(smoothed) + 1)
      expect(valueAt(scores, 40, 40) / expected).toBeCloseTo(1, 1)
      for (let y = 0; y < 81; y++) if (y !== 40) expect(valueAt(scores, 40, y)).toBeLessThan(expected / 100)
    },
  )

  test('does not score the centre of a bright line', async () => {
    expect(valueAt(await using((tools) => dentScores(tools, valley(-60, 4, 90), 2)), 40, 40)).toBeLessThan(1e-4)
  })
})

describe('principal curvature', () => {
  test("gives bob.bio.vein's pattern, with its smoothing and its threshold", async () => {
    const { data } = await using((tools) =>
      largerCurvature(tools, blurred(tools, texture, bob.sigma), bob.sigma / Math.SQRT2),
    )
    const least = median(data)
    const veins = { ...texture, data: data.map((curvature) => Number(curvature > least)) }
    // bob takes one of the two mixed derivatives, and not their mean, which moves a twentieth of the pixels.
    expect(overlap(veins, unpacked(bob.principal))).toBeGreaterThan(0.9)
  })

  // Unit gradients step from -1 to 1 across a valley. Smoothed, the step's slope is twice the Gaussian's peak.
  const expected = 2 / (4 * Math.sqrt(2 * Math.PI))

  test.each([
    [80, 0],
    [80, 45],
    [80, 110],
    [3, 110],
  ])('of a valley %d deep at %d degrees depends on neither', async (depth, degrees) => {
    const curvature = await using((tools) => largerCurvature(tools, valley(depth, 6, degrees), 4))
    expect(valueAt(curvature, 40, 40) / expected).toBeCloseTo(1, 1)
  })

  test('is nil on a bright line', async () => {
    expect(valueAt(await using((tools) => largerCurvature(tools, valley(-80, 6, 45), 4)), 40, 40)).toBeCloseTo(0, 3)
  })
})

describe('filters', () => {
  const wave = (wavelength: number, place: number) => Math.cos((2 * Math.PI * place) / wavelength)
  /** The amplitude of the wave down the columns over that of the wave along the rows, when they began alike. */
  async function gainRatio(filter: typeof emphasised, down: number, along: number) {
    const mixed = planeOf(241, 241, (x, y) => 128 + 20 * (wave(along, x - 120) + wave(down, y - 120)))
    const filtered = await using((tools) => filter(tools, mixed))
    const crest = valueAt(filtered, 120, 120)
    return (crest - valueAt(filtered, 120, 120 + down / 2)) / (crest - valueAt(filtered, 120 + along / 2, 120))
  }

  test('emphasis favours veins over shading', async () => {
    // The offset, plus what a Gaussian with a sigma of 10 takes from a wave.
    const gain = (wavelength: number) => 0.1 + 1 - Math.exp(-2 * ((Math.PI * 10) / wavelength) ** 2)
    expect(await gainRatio(emphasised, 20, 160)).toBeCloseTo(gain(20) / gain(160), 1)
  })

  test('the circular Gabor filter favours veins over noise, along the finger and across it alike', async () => {
    expect(Math.abs(await gainRatio(circularGabor, 20, 4))).toBeGreaterThan(20)
    expect(await gainRatio(circularGabor, 20, 20)).toBeCloseTo(1, 3)
  })

  test('a log-Gabor filter gives half the amplitude of its own wave at every phase, and less an octave away', async () => {
    const magnitudes = (wavelength: number) =>
      using((tools) =>
        logGaborMagnitudes(
          tools,
          planeOf(161, 161, (_, y) => 100 + 40 * wave(wavelength, y)),
          16,
          4,
        ),
      )
    const [own, octave] = [await magnitudes(16), await magnitudes(8)]
    for (const y of [76, 80, 83]) {
      expect(valueAt(own[2]!, 80, y)).toBeCloseTo(20, 0)
      expect(valueAt(own[0]!, 80, y)).toBeLessThan(1.5)
      // exp(-(ln 2 / ln 0.55)^2 / 2) is 0.511.
      expect(valueAt(octave[2]!, 80, y)).toBeCloseTo(20 * 0.511, 0)
    }
  })
})

test("binary patterns are scikit-image's, away from the border", () => {
  const { side, radius, picture, codes } = recorded.lbp
  const inner = (all: number[]) =>
    all.filter((_, at) => [at % side, Math.floor(at / side)].every((place) => place >= radius && place < side - radius))
  const found = binaryPatterns({ data: Float32Array.from(picture), width: side, height: side }, radius)
  expect(inner([...found.data])).toEqual(inner(codes))
})

test("SIFT finds OpenCV's keypoints, and describes them alike", async () => {
  const { width, height, picture, thresholds, keypoints } = recorded.sift
  const data = Float32Array.from(Buffer.from(picture, 'base64'))
  const found = await using((tools) => siftKeypoints(tools, { data, width, height }, thresholds))
  // OpenCV doubles the picture first, which blurs it a little, so a few marginal keypoints differ.
  const distances = keypoints.flatMap(({ x, y, sigma, descriptor }) => {
    const same = found.find((own) => Math.hypot(own.x - x, own.y - y) < 0.5 && Math.abs(own.sigma / sigma - 1) < 0.1)
    return same ? Math.hypot(...descriptor.map((value, at) => value - same.descriptor[at]!)) : []
  })
  expect(distances.length / Math.max(keypoints.length, found.length)).toBeGreaterThan(0.9)
  // Of a length of 512.
  expect(distances.toSorted((a, b) => a - b)[distances.length >> 1]).toBeLessThan(8)
})

describe('correlation', () => {
  const matcher = correlationMatcher((_, pattern) => pattern)
  const prepared = async (pattern: Plane) => {
    const region = { ...pattern, first: 0, last: REGION_WIDTH - 1 }
    return matcher.prepare(await using((tools) => matcher.extract(tools, region).template()))
  }

  test('on packed bits is the count pixel by pixel', async () => {
    const random = seededRandom(1)
    const [a, b] = [0.3, 0.9].map((share) => planeOf(REGION_WIDTH, REGION_HEIGHT, () => Number(random() < share)))
    const [packedA, packedB] = [await prepared(a!), await prepared(b!)]
    for (const [along, across] of [
      [0, 0],
      [36, 12],
      [-36, -12],
      [7, -1],
      [-1, 5],
    ] as const) {
      let [shared, both] = [0, 0]
      for (let y = Math.max(0, across); y < Math.min(REGION_HEIGHT, REGION_HEIGHT + across); y++) {
        for (let x = Math.max(0, along); x < Math.min(REGION_WIDTH, REGION_WIDTH + along); x++) {
          const [inA, inB] = [valueAt(a!, x, y), valueAt(b!, x - along, y - across)]
          shared += inA * inB
          both += inA + inB
        }
      }
      expect(correlationAt(packedA.fine, packedB.fine, along, across, 0)).toBe(shared / both)
    }
  })

  test("is bob.bio.vein's score, where the margins that it crops are blank", async () => {
    const { reference, probe, score } = bob.match
    expect(matcher.compare(await prepared(unpacked(reference)), await prepared(unpacked(probe)))).toBeCloseTo(score, 9)
  })

  const lines = (along: number, across: number, degrees: number) =>
    planeOf(REGION_WIDTH, REGION_HEIGHT, (column, row) => {
      const [x, y, angle] = [column - 131.5 - along, row - 47.5 - across, (degrees * Math.PI) / 180]
      const [u, v] = [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]
      return Number([1, 2, 3, 4].some((k) => Math.abs(v - 18 * (k - 2.5) - 9 * Math.sin(u / (7 + 4 * k) + k)) < 2))
    })

  test('finds a shift exactly, and a rotation to within the rounding of pixels', async () => {
    const still = await prepared(lines(0, 0, 0))
    expect(matcher.compare(still, await prepared(lines(-29, 7, 0)))).toBe(0.5)
    expect(matcher.compare(still, await prepared(lines(10, -4, 3)))).toBeGreaterThan(0.45)
    expect(matcher.compare(still, await prepared(lines(0, 0, 12)))).toBeLessThan(0.3)
  })

  test('of patterns without veins is 0', async () => {
    const empty = await prepared(planeOf(REGION_WIDTH, REGION_HEIGHT, () => 0))
    expect(matcher.compare(empty, empty)).toBe(0)
  })
})
