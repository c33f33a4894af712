import { equalErrorRate, InputError } from '@tonemark/core'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { hasPublicData } from '../../../../test/support/requirements.ts'
import { emptyCapture, type Scene, syntheticFinger } from '../../test/fingers.ts'
import { londonFaces } from '../../test/london-eyes.ts'
import { noise, patch, SVG } from '../../test/photos.ts'
import { byKind, displaced, MAX_EER, realCaptures, templatesByMatcher, templatesOf } from '../../test/real-fingers.ts'
import { withOpenCv } from '../opencv.ts'
import { readRaster } from '../photo/raster.ts'
import { UnreadablePhoto } from '../photo/unreadable-photo.ts'
import { compareVeins, extractVeins } from './match-veins.ts'
import { prepareCapture } from './preparation.ts'
import { veinStages } from './vein-stages.ts'

const MATCHERS = Object.keys(MAX_EER) as (keyof typeof MAX_EER)[]

async function prepared(photo: Uint8Array | string) {
  const capture = await readRaster(photo)
  return withOpenCv((cv, own) => prepareCapture({ cv, own }, capture))
}

describe('preparation', () => {
  test('measures the angle and the width of a finger, and levels it', async () => {
    const [still, turned] = [
      await prepared(await syntheticFinger(1, 1)),
      await prepared(await syntheticFinger(1, 1, { degrees: 9 })),
    ]
    expect(((turned.finger!.angle - still.finger!.angle) * 180) / Math.PI).toBeCloseTo(9, 0)
    const { upper, lower, middle } = turned.level!
    expect((lower[160]! - upper[160]!) / 320).toBeCloseTo(0.36, 1.7)
    for (const x of [30, 160, 290]) expect(Math.abs((upper[x]! + lower[x]!) / 2 - middle)).toBeLessThan(1)
  })

  test('is not led astray by a black border around a dim finger', async () => {
    const dim = await sharp(await syntheticFinger(1, 1))
      .linear(0.45, 22)
      .toBuffer()
    const { finger } = await prepared(await sharp(dim).extend({ top: 10, bottom: 10 }).toBuffer())
    expect((finger!.lower[160]! - finger!.upper[160]!) / 320).toBeCloseTo(0.36, 1.7)
  })

  test('leaves out what lies beyond a fingertip', async () => {
    const { enhanced } = await prepared(await syntheticFinger(1, 1, { tip: 0.3 }))
    // The tip is at 0.8 of the picture, which is 0.83 of the region.
    expect(enhanced!.last / enhanced!.width).toBeGreaterThan(0.7)
    expect(enhanced!.last / enhanced!.width).toBeLessThan(0.85)
  })

  test.each([
    ['an empty device', emptyCapture],
    ['black', () => patch([0, 0, 0], 320, 240).png().toBuffer()],
    ['white', () => patch([255, 255, 255], 320, 240).png().toBuffer()],
    ['fine noise', () => noise(400).png().toBuffer()],
    ['coarse noise', () => noise(24).png().toBuffer()],
    ['one pixel', () => noise(1).png().toBuffer()],
    ['one row', () => patch([90, 90, 90], 2000, 1).png().toBuffer()],
    ['a finger half out of view', () => syntheticFinger(1, 1, { across: 0.3 })],
    ['a finger barely put in', () => syntheticFinger(1, 1, { tip: -0.1 })],
  ])('finds no finger in %s', async (_, photo) => {
    expect(await extractVeins(await photo(), 'sift')).toEqual({
      failure: 'NO_FINGER',
      reason: expect.stringMatching(/^No finger/),
    })
  })

  test('finds no veins in a band of bare light', async () => {
    const band = await patch([255, 255, 255], 320, 100).extend({ top: 70, bottom: 70 }).png().toBuffer()
    const { stages, failure } = await veinStages(band, 'lbp')
    expect(failure?.failure).toBe('NO_VEINS')
    expect(stages.map(({ name }) => name)).toEqual(['ORIGINAL', 'FINGER', 'ALIGNED', 'REGION'])
  })

  test.each([8, 10, 12, 14, 16])('reads %i bits in a 16-bit file as the same capture', async (bits) => {
    const photo = await syntheticFinger(1, 1)
    const { data, info } = await sharp(photo).greyscale().raw().toBuffer({ resolveWithObject: true })
    const levels = Uint16Array.from(data, (level) => level << (bits - 8))
    const deep = await sharp(levels, { raw: { width: info.width, height: info.height, channels: 1 } })
      .toColourspace('grey16')
      .png()
      .toBuffer()
    expect((await sharp(deep).stats()).channels[0]!.max).toBe(levels.reduce((a, b) => Math.max(a, b)))
    expect(await extractVeins(deep, 'sift')).toEqual(await extractVeins(photo, 'sift'))
  })

  test('refuses what is not a photo', async () => {
    await expect(extractVeins(SVG, 'lbp')).rejects.toThrow(UnreadablePhoto)
    await expect(veinStages((await syntheticFinger(1, 1)).subarray(0, 900), 'lbp')).rejects.toThrow(UnreadablePhoto)
  })

  test("draws every stage, and each matcher's own pattern", async () => {
    const photo = await syntheticFinger(1, 1)
    const patterns = new Set<string>()
    for (const matcher of [...MATCHERS, 'lightcnn'] as const) {
      const { stages, failure } = await veinStages(photo, matcher)
      expect(failure).toBeNull()
      expect(stages.map(({ name }) => name).join(' ')).toBe(
        'ORIGINAL FINGER ALIGNED REGION EMPHASIS GABOR CLAHE PATTERN',
      )
      for (const { png } of stages) expect((await sharp(png).metadata()).width).toBeLessThanOrEqual(320)
      patterns.add(Buffer.from(stages.at(-1)!.png).toString('base64'))
    }
    expect(patterns.size).toBe(5)
    expect((await veinStages(await emptyCapture(), 'sift')).stages.map(({ name }) => name)).toEqual(['ORIGINAL'])
  })
})

describe('synthetic fingers', async () => {
  const fingers = [1, 1, 2, 2, 3, 3]
  const templates = await templatesByMatcher(
    await Promise.all(fingers.map((finger, at) => syntheticFinger(finger, at))),
  )

  test.each(MATCHERS)('%s scores a pair alike in either order and in any tile', async (matcher) => {
    const all = templates[matcher]
    const square = await compareVeins(matcher, all, all)
    const pairs = all.flatMap((_, i) => all.map((_, j) => [i, j] as const)).filter(([i, j]) => i < j)
    const among = [...(await compareVeins(matcher, all))]
    expect(among).toEqual(pairs.map(([i, j]) => square[6 * i + j]))
    expect(among).toEqual(pairs.map(([i, j]) => square[6 * j + i]))
    // As a database returns them: at an odd place in a larger buffer.
    const views = all.slice(4).map((template) => Buffer.concat([Buffer.of(7), template]).subarray(1))
    expect([...(await compareVeins(matcher, views, all.slice(0, 3)))]).toEqual(
      [24, 25, 26, 30, 31, 32].map((at) => square[at]),
    )
    expect(square[0]).toBe(matcher.endsWith('curvature') ? 0.5 : 1)
  })

  test.each(MATCHERS)('%s takes no templates, and refuses those of another matcher', async (matcher) => {
    expect(await compareVeins(matcher, [])).toHaveLength(0)
    expect(await compareVeins(matcher, templates[matcher], [])).toHaveLength(0)
    await expect(compareVeins(matcher, templates[matcher === 'lbp' ? 'sift' : 'lbp'])).rejects.toThrow(InputError)
  })

  const first = (scene: Partial<Scene>) => syntheticFinger(1, 9, scene)
  test.each([
    ['shifted', () => first({ along: 0.06, across: -0.08 })],
    ['rotated', () => first({ degrees: -8 })],
    ['672 by 380', () => first({ width: 672, height: 380 })],
    ['665 by 250, with its tip in view', () => first({ width: 665, height: 250, thickness: 0.24, tip: 0.45 })],
    [
      'upright',
      async () =>
        sharp(await first({}))
          .rotate(-90)
          .toBuffer(),
    ],
    [
      'as a tinted JPEG',
      async () =>
        sharp(await first({}))
          .toColourspace('srgb')
          .tint('#a6c')
          .jpeg()
          .toBuffer(),
    ],
    [
      'in 16 bits',
      async () =>
        sharp(await first({}))
          .toColourspace('grey16')
          .toBuffer(),
    ],
    [
      'dim',
      async () =>
        sharp(await first({}))
          .linear(0.25, 0)
          .toBuffer(),
    ],
  ])('a capture %s matches its own finger, by every matcher', async (_, photo) => {
    const probes = await templatesByMatcher([await photo()])
    for (const matcher of MATCHERS) {
      const { mated, nonMated } = byKind(await compareVeins(matcher, probes[matcher], templates[matcher]), [1], fingers)
      expect(Math.min(...mated), matcher).toBeGreaterThan(Math.max(...nonMated) + 0.05)
    }
  })
})

describe('lightcnn', () => {
  function embedding(...values: number[]) {
    const bytes = Buffer.alloc(4 * values.length)
    values.forEach((value, at) => bytes.writeFloatLE(value, 4 * at))
    return bytes
  }

  test("gives the network's input", async () => {
    const [template] = await templatesOf([await syntheticFinger(1, 1)], 'lightcnn')
    expect(await sharp(template).metadata()).toMatchObject({ format: 'png', width: 256, height: 256, channels: 1 })
    expect((await sharp(template).stats()).channels[0]!.stdev).toBeGreaterThan(30)
  })

  test('scores embeddings by their distance', async () => {
    const scores = await compareVeins('lightcnn', [embedding(0, 0), embedding(3, 4), embedding(0, 0)])
    expect(scores).toEqual(Float32Array.of(1 / 6, 1, 1 / 6))
  })

  test.each([
    ['another length', embedding(1)],
    ['no number', embedding(1, NaN)],
    ['stray bytes', Buffer.alloc(9)],
  ])('refuses an embedding with %s', async (_, other) => {
    await expect(compareVeins('lightcnn', [embedding(1, 2)], [other])).rejects.toThrow(InputError)
  })
})

describe.skipIf(!hasPublicData)('real captures', () => {
  test.each([1, 2])(
    'of device %d meet the targets, and still match when shifted and rotated',
    async (device) => {
      const captures = realCaptures(device)
      const fingers = captures.map(({ finger }) => finger)
      const templates = await templatesByMatcher(captures.map(({ file }) => file))
      const chosen = captures.filter((_, at) => at % 10 === 0)
      const moved = await templatesByMatcher(
        await Promise.all(
          chosen.map(({ file }, at) => (at % 2 ? displaced(file, 30, -20, 5) : displaced(file, -30, 20, -5))),
        ),
      )
      for (const matcher of MATCHERS) {
        const { mated, nonMated } = byKind(await compareVeins(matcher, templates[matcher]), fingers)
        expect([mated.length, nonMated.length]).toEqual([180, 600])
        expect(equalErrorRate(mated, nonMated)!.rate, matcher).toBeLessThanOrEqual(MAX_EER[matcher])

        // Against the other captures, not the ones that were moved.
        const others = <Item>(all: Item[]) => all.filter((_, at) => at % 10 !== 0)
        const scores = await compareVeins(matcher, moved[matcher], others(templates[matcher]))
        const after = byKind(
          scores,
          chosen.map(({ finger }) => finger),
          others(fingers),
        )
        expect(equalErrorRate(after.mated, after.nonMated)!.rate, `${matcher}, moved`).toBeLessThanOrEqual(
          MAX_EER[matcher],
        )
      }
    },
    180_000,
  )

  test("a lamp's glare does not hide the finger", async () => {
    // Moved down, this capture has black above its glare, which makes a far stronger edge than the finger's.
    const { file } = realCaptures(1)[6]!
    const [still, moved] = [await prepared(file), await prepared(await displaced(file, -30, 20, 5))]
    expect(((moved.finger!.angle - still.finger!.angle) * 180) / Math.PI).toBeCloseTo(5, 0)
  })

  test('a portrait holds no finger', async () => {
    for (const { smiling } of londonFaces().slice(0, 8)) {
      expect(await extractVeins(smiling, 'lbp')).toMatchObject({ failure: 'NO_FINGER' })
    }
  })
})
