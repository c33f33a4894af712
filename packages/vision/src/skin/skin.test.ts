import { correctByBackground, deltaE2000, labToSrgb } from '@tonemark/core'
import fc from 'fast-check'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { noise, patch, type Rgb, TAN } from '../../test/photos.ts'
import { backdropCounter, enlarged, reexposed } from '../../test/portraits.ts'
import { readCapture } from '../photo/read-capture.ts'
import { measureBackdrop } from './backdrop.ts'
import { meanColour } from '../photo/mean-colour.ts'
import { measureSkin } from './measure-skin.ts'
import { pixelsIn, rectangle } from '../photo/outline.ts'
import { readRaster } from '../photo/raster.ts'

async function measured(...args: Parameters<typeof measureSkin>) {
  const result = await measureSkin(...args)
  if (result.failure) throw new Error(result.reason)
  return result
}

/** A synthetic photo of 200 by 100, with a square of another colour. */
const spotted = async (skin: Rgb, spot: Rgb, side: number, left: number, top: number) =>
  patch(skin, 200, 100).composite([{ input: await patch(spot, side, side).png().toBuffer(), left, top }])

// Monk's swatches 6 and 10. Common colour ranges for skin reject the second.
test.each<[Rgb, number, number, number]>([
  [[160, 126, 86], 55.14, 7.78, 26.75],
  [[41, 36, 32], 14.61, 1.48, 3.53],
])('a close-up of %j has its colour, whatever highlight is on it', async (rgb, l, a, b) => {
  const skin = await measured(await (await spotted(rgb, [255, 255, 255], 30, 85, 35)).png().toBuffer(), 'CLOSE_UP')
  expect(skin.lab).toEqual({ l: expect.closeTo(l, 1), a: expect.closeTo(a, 1), b: expect.closeTo(b, 1) })
  const share = 30 ** 2 / (Math.PI * 40 ** 2)
  expect(skin).toMatchObject({
    clipped: expect.closeTo(share, 2),
    kept: expect.closeTo(1 - share, 2),
    background: null,
  })
})

test('no colour is an outlier in itself', () => {
  const colour = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255))
  const property = fc.property(colour, colour, fc.nat(49), (most, other, strays) => {
    fc.pre(most.some((value, at) => Math.abs(value - other[at]!) > 20))
    const pixels = Uint8Array.from([...Array(100 - strays).fill(most), ...Array(strays).fill(other)].flat())
    expect(meanColour(pixels)).toEqual({ rgb: most, kept: (100 - strays) / 100 })
  })
  fc.assert(property, { seed: 1 })
})

test('an outline takes the pixels inside it and on the photo', () => {
  const raster = { data: new Uint8Array(3 * 40 * 30), width: 40, height: 30 }
  const place = fc.integer({ min: -20, max: 60 })
  const overlap = (from: number, to: number, size: number) =>
    Math.max(0, Math.min(size, Math.max(from, to)) - Math.max(0, Math.min(from, to)))
  const property = fc.property(place, place, place, place, (left, top, right, bottom) => {
    const area = overlap(left, right, 40) * overlap(top, bottom, 30)
    expect(pixelsIn(raster, [rectangle(left, top, right, bottom)])).toHaveLength(3 * area)
  })
  fc.assert(property, { seed: 1 })
})

test('one patch saved as sRGB and as Display P3 has one colour', async () => {
  const p3 = await patch().withIccProfile('p3').png().toBuffer()
  const [one, other] = [await measured(await patch().png().toBuffer(), 'CLOSE_UP'), await measured(p3, 'CLOSE_UP')]
  expect(deltaE2000(one.lab, other.lab)).toBeLessThan(1)
  const untagged = await sharp(p3, { ignoreIcc: true }).png().toBuffer()
  expect(deltaE2000(one.lab, (await measured(untagged, 'CLOSE_UP')).lab)).toBeGreaterThan(1)
})

test('a region is in pixels of the upright original, however large', async () => {
  const stored = await (await spotted([240, 220, 200], TAN, 40, 0, 0)).png().toBuffer()
  const photo = await sharp(stored).resize(3000).withMetadata({ orientation: 6 }).jpeg().toBuffer()
  const region = rectangle(1000, 100, 1400, 500)
  const skin = await measured(photo, region)
  expect(skin.outlines).toEqual([region])
  expect(labToSrgb(skin.lab)).toEqual(TAN.map((value) => expect.closeTo(value, -0.6)))
})

test('what cannot be measured says why', async () => {
  const jpeg = await noise(200).jpeg().toBuffer()
  const failure = async (...args: Parameters<typeof measureSkin>) => (await measureSkin(...args)).failure
  expect(await failure(jpeg.subarray(0, jpeg.length / 2), 'CIRCLE')).toBe('UNREADABLE')
  expect(await failure(Buffer.alloc(0), 'CIRCLE')).toBe('UNREADABLE')
  expect(await failure(await noise().toColourspace('b-w').png().toBuffer(), 'CLOSE_UP')).toBe('GREYSCALE')
  expect(await failure(await noise().greyscale().toColourspace('srgb').jpeg().toBuffer(), 'CIRCLE')).toBe('GREYSCALE')
  const stamped = await (await spotted([120, 120, 120], [255, 0, 0], 30, 0, 0)).png().toBuffer()
  expect(await failure(stamped, 'CLOSE_UP')).toBe('GREYSCALE')
  expect(await failure(jpeg, rectangle(0, 0, 9, 9))).toBe('TOO_LITTLE_SKIN')
  expect(await failure(await patch(TAN, 300, 400).png().toBuffer(), 'CIRCLE')).toBe('NO_FACE')
})

test('only an even grey backdrop has a lightness', async () => {
  const backdrop = async (photo: ReturnType<typeof patch>, side = 30) =>
    measureBackdrop(await readRaster(await photo.png().toBuffer()), [rectangle(0, 0, side, side)])
  expect(await backdrop(patch([119, 119, 119]))).toEqual({ background: expect.closeTo(50, 1), noBackground: null })
  const reasons = [patch([90, 120, 200]), noise(), patch([255, 255, 255]), patch([5, 5, 5])].map((one) => backdrop(one))
  expect(await Promise.all([...reasons, backdrop(patch([119, 119, 119]), 5)])).toEqual(
    [/not grey/, /not even/, /clipped/, /black/, /Too little/].map((words) => ({
      background: null,
      noBackground: expect.stringMatching(words),
    })),
  )
})

test("EXIF gives the camera and its clock's time", async () => {
  const taken = async (Make: string, Model: string, DateTimeOriginal: string) =>
    readCapture(await patch().withExif({ IFD0: { Make, Model }, IFD2: { DateTimeOriginal } }).jpeg().toBuffer())
  const time = new Date('2024-03-04T05:06:07Z')
  expect(await taken('Acme', 'X1', '2024:03:04 05:06:07')).toEqual({ device: 'Acme X1', time })
  expect(await taken('ACME', 'Acme X1', '0000:00:00 00:00:00')).toEqual({ device: 'Acme X1', time: null })
  expect(await readCapture(await patch().png().toBuffer())).toEqual({ device: null, time: null })
})

describe.skipIf(!hasPublicData)('on London faces', () => {
  const portrait = (id: string) => publicData('london-faces/smiling', `${id}_08.jpg`)
  const [LIGHT, DARK] = [portrait('001'), portrait('137')]

  test.each([LIGHT, DARK])('no mask takes in backdrop, and the ratio undoes exposure (%#)', async (photo) => {
    const [circle, backdropIn] = [await measured(photo, 'CIRCLE'), await backdropCounter(photo)]
    expect(backdropIn(circle.outlines)).toBe(0)
    expect(backdropIn((await measured(photo, 'CHEEKS_AND_FOREHEAD')).outlines)).toBe(0)
    expect(backdropIn([enlarged(circle.outlines[0]!, 1.75)])).toBeGreaterThan(0)

    const both = [circle, await measured(await reexposed(photo, -0.5), 'CIRCLE')]
    const column = (axis: 'l' | 'a' | 'b') => Float64Array.from(both, ({ lab }) => lab[axis])
    const raw = { l: column('l'), a: column('a'), b: column('b') }
    const { l } = correctByBackground(
      raw,
      Float64Array.from(both, ({ background }) => background!),
    )
    expect(Math.abs(l[0]! - l[1]!)).toBeLessThan(0.1 * (raw.l[0]! - raw.l[1]!))
  })

  test('a phone portrait is measured upright, and a tilted head where it is', async () => {
    const upright = sharp(DARK).extract({ left: 90, top: 0, width: 495, height: 675 })
    const cropped = await upright.png().toBuffer()
    const expected = await measured(cropped, 'CIRCLE')
    const phone = await sharp(cropped).rotate(-90).withMetadata({ orientation: 6 }).png().toBuffer()
    expect(await measured(phone, 'CIRCLE')).toEqual(expected)
    const tilted = await sharp(cropped).rotate(20, { background: '#ddd' }).png().toBuffer()
    expect(deltaE2000((await measured(tilted, 'CIRCLE')).lab, expected.lab)).toBeLessThan(1.5)
  })

  test('two faces give no number', async () => {
    const pair = await sharp([LIGHT, DARK], { join: { across: 2 } })
      .png()
      .toBuffer()
    expect(await measureSkin(pair, 'CIRCLE')).toMatchObject({ failure: 'SEVERAL_FACES' })
  })
})
