import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { correctByBackground, correctByDevice } from './corrections.ts'
import { ITA_SCHEMES, itaClass, itaOf } from './ita.ts'
import { deltaE2000, hueOf, labToHex, labToSrgb, srgbToLab } from './lab.ts'
import { nearestMonk } from './monk.ts'

const near = (values: number[], places: number) => values.map((value) => expect.closeTo(value, places))
const columns = (l: number[], a = l.map(() => 10), b = l.map(() => 15)) => ({
  l: Float64Array.from(l),
  a: Float64Array.from(a),
  b: Float64Array.from(b),
})
const rows = (...path: string[]) =>
  readFileSync(publicData(...path), 'utf8')
    .trim()
    .split('\n')

// Expected values: scikit-image, whose matrix and white point differ in the fifth place.
it.each([
  [
    [160, 126, 86],
    [55.14, 7.78, 26.75],
  ],
  [
    [41, 36, 32],
    [14.61, 1.48, 3.53],
  ],
] as const)('converts sRGB %j under D65', (srgb, lab) => {
  Object.values(srgbToLab(srgb)).forEach((value, at) => expect(Math.abs(value - lab[at]!)).toBeLessThan(0.01))
})

it('converts any sRGB colour there and back, and clips what a screen cannot show', () => {
  const byte = fc.nat(255)
  const roundTrip = fc.property(fc.tuple(byte, byte, byte), (srgb) => {
    expect(labToSrgb(srgbToLab(srgb))).toEqual(near(srgb, 6))
  })
  fc.assert(roundTrip, { seed: 1 })
  expect([labToHex(srgbToLab([160, 126, 86])), labToHex({ l: 110, a: 0, b: 0 })]).toEqual(['#a07e56', '#ffffff'])
})

it('gives ITA and hue in degrees, and no ITA where b* is not positive', () => {
  expect([itaOf({ l: 70, a: 5, b: 20 }), itaOf({ l: 40, a: 5, b: 10 * Math.sqrt(3) })]).toEqual(near([45, -30], 9))
  expect([itaOf({ l: 67, a: 15, b: -6 }), itaOf({ l: 67, a: 15, b: 0 })]).toEqual([null, null])
  expect([hueOf({ l: 50, a: 9, b: 9 }), hueOf({ l: 50, a: 9, b: -9 })]).toEqual(near([45, 315], 9))
})

it.each([
  ['DEL_BINO', [55, 41, 28, 10, -30]],
  ['KINYANJUI', [55, 41, 28, 19, 10]],
  ['GROH', [45, 28, 17, 5, -20]],
] as [keyof typeof ITA_SCHEMES, number[]][])('puts a boundary of %s into the darker class', (scheme, bounds) => {
  expect(bounds.map((bound) => itaClass(bound, scheme))).toEqual([1, 2, 3, 4, 5])
  expect(bounds.map((bound) => itaClass(bound + 0.001, scheme))).toEqual([0, 1, 2, 3, 4])
})

describe.skipIf(!hasPublicData)('published values', () => {
  it('gives the 34 differences of Sharma, Wu and Dalal, either way round', () => {
    const pairs = rows('colour', 'ciede2000_test_data.txt').filter((row) => !row.startsWith('#'))
    expect(pairs).toHaveLength(34)
    for (const fields of pairs.map((row) => row.trim().split(/\s+/).map(Number))) {
      const [one, other] = [2, 17].map((at) => ({ l: fields[at]!, a: fields[at + 1]!, b: fields[at + 2]! }))
      expect([deltaE2000(one!, other!), deltaE2000(other!, one!)]).toEqual(near([fields[15]!, fields[15]!], 4))
    }
  })

  it('finds each Monk swatch nearest to itself, a little off', () => {
    const swatches = rows('colour', 'monk_scale.csv')
      .slice(1)
      .map((row) => row.split(',').slice(2).map(Number))
    expect(swatches.map(([r, g, b]) => nearestMonk(srgbToLab([r! - 1, g! - 1, b! - 1])))).toEqual([...Array(10).keys()])
  })
})

describe('corrections', () => {
  it("moves each device's mean to the mean of all", () => {
    expect([...correctByDevice(columns([40, 60, 70]), Int32Array.of(0, 0, 1)).l]).toEqual(
      near([140 / 3, 200 / 3, 170 / 3], 9),
    )
  })

  it('follows both formulas for the background', () => {
    const [faces, background] = [columns([30, 60]), Float64Array.of(70, 90)]
    expect([...correctByBackground(faces, background, 'difference').l]).toEqual([40, 50])
    expect([...correctByBackground(faces, background).l]).toEqual(near([(46 * 96) / 86 - 16, (76 * 96) / 106 - 16], 9))
  })

  it('undoes any exposure by the ratio, for skin of any lightness', () => {
    // The sRGB transfer curve, written out so that the code under test has no part in the expected value.
    const encode = (light: number) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055)
    const shot = (light: number[], stops: number) =>
      srgbToLab(light.map((channel) => encode(channel * 2 ** stops)) as [number, number, number])
    const between = (min: number, max: number) => fc.double({ min, max, noNaN: true })
    const property = fc.property(between(0.004, 0.6), between(-0.5, 0.5), (red, stops) => {
      const faces = [0, stops].map((exposure) => shot([red, 0.6 * red, 0.4 * red], exposure))
      const background = Float64Array.from([0, stops], (exposure) => shot([0.5, 0.5, 0.5], exposure).l)
      const of = (part: 'l' | 'a' | 'b') => faces.map((face) => face[part])
      const { l, a, b } = correctByBackground(columns(of('l'), of('a'), of('b')), background)
      expect([l[1], a[1], b[1]]).toEqual(near([l[0]!, a[0]!, b[0]!], 6))
    })
    fc.assert(property, { seed: 1 })
  })
})
