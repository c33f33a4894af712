import { InputError, irisColour, type Srgb } from '@tonemark/core'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { hasPublicData } from '../../../../test/support/requirements.ts'
import { type EyeLook, SCLERA, syntheticEye } from '../../test/eyes.ts'
import {
  circleOf,
  closeUp,
  closeUpOf,
  eyeOf,
  londonFaces,
  matches,
  shiftBetween,
  withFramesPainted,
  withLidsPainted,
} from '../../test/london-eyes.ts'
import { deltaE, patch, pngClaiming, TAN } from '../../test/photos.ts'
import { underLight } from '../../test/portraits.ts'
import { rectangle } from '../photo/outline.ts'
import { shareOf } from '../photo/mean-colour.ts'
import { extractIrises } from './extract-irises.ts'
import type { EyeEdit } from './iris-result.ts'
import { irisStages } from './iris-stages.ts'

const [BLACK, BROWN, GREEN, BLUE]: [Srgb, Srgb, Srgb, Srgb] = [
  [32, 26, 24],
  [104, 66, 38],
  [98, 122, 80],
  [100, 134, 172],
]
const SIDES = ['LEFT', 'RIGHT'] as const

const single = async (photo: Uint8Array, edit?: EyeEdit) =>
  eyeOf(await extractIrises(photo, 'CLOSE_UP', { SINGLE: edit }), 'SINGLE')!

async function found(...args: Parameters<typeof single>) {
  const eye = await single(...args)
  if (eye.failure) throw new Error(eye.reason)
  return eye
}

describe('a synthetic close-up', () => {
  test.each<EyeLook>([
    { colour: BLACK, seed: 1 },
    { colour: BROWN, seed: 2 },
    { colour: GREEN, seed: 3 },
    { colour: BLUE, seed: 4 },
    { colour: BLUE, seed: 5, pupil: 0.45 },
    { colour: BROWN, seed: 6, gaze: 0.7 },
    { colour: GREEN, seed: 7, width: 120 },
  ])('gives its circle, colour and white, without highlight or lids: %j', async (look) => {
    const { png, circle } = await syntheticEye(look)
    const eye = await found(png)
    expect(matches(eye.circle, circle)).toBe(true)
    expect(deltaE(irisColour(eye.pixels), look.colour)).toBeLessThan(4)
    expect(deltaE(eye.sclera!, SCLERA)).toBeLessThan(2)
    expect(eye.reflections).toBeGreaterThan(0.01)
    expect(eye.reflections).toBeLessThan(0.1)
    expect(shareOf(eye.pixels, (r) => r > look.colour[0] + 60)).toBeLessThan(0.02)
  })

  test('a wide pupil in a pale eye is not taken for the iris', async () => {
    const { png, circle } = await syntheticEye({ colour: [150, 170, 190], seed: 1, pupil: 0.62 })
    expect(matches((await found(png)).circle, circle)).toBe(true)
  })

  test('the white takes most of a colour cast away, unless it is clipped', async () => {
    const under = async (light?: EyeLook['light']) => found((await syntheticEye({ colour: BLUE, seed: 1, light })).png)
    const { raw, corrected } = shiftBetween(await under(), await under([1, 0.75, 0.45]))!
    expect(raw).toBeGreaterThan(0.05)
    expect(corrected).toBeLessThan(raw / 10)
    expect((await under([1.7, 1.7, 1.7])).sclera).toBeNull()
  })

  test('a large photo that is stored on its side gives the circle in its upright pixels', async () => {
    const { png, circle } = await syntheticEye({ colour: BROWN, seed: 1 })
    const stored = sharp(png).rotate(270).resize(3000).withMetadata({ orientation: 6 })
    const eye = await found(await stored.jpeg().toBuffer())
    expect(matches(eye.circle, { x: 15 * circle.x, y: 15 * circle.y, radius: 15 * circle.radius })).toBe(true)
    expect(eye.pixels.length).toBeLessThanOrEqual(3 * 2000)
  })
})

describe('a reason', () => {
  test('is given for a closed eye, and another for no eye', async () => {
    const { png } = await syntheticEye({ colour: BROWN, seed: 1, closed: true })
    expect(await single(png)).toMatchObject({ failure: 'CLOSED', reason: expect.stringContaining('closed') })
    expect(await single(await patch(TAN, 300, 200).png().toBuffer())).toMatchObject({ failure: 'NO_IRIS' })
  })

  test('is given for a dark mole, which has no white beside it', async () => {
    const data = new Uint8Array(3 * 200 * 200).map((_, at) => {
      const pixel = Math.floor(at / 3)
      return TAN[at % 3]! * (Math.hypot((pixel % 200) - 100, pixel / 200 - 100) < 25 ? 0.2 : 1)
    })
    const mole = sharp(data, { raw: { width: 200, height: 200, channels: 3 } })
    expect(await single(await mole.png().toBuffer())).toMatchObject({ failure: 'NO_IRIS' })
  })

  test.each([
    [1, 1, 'TOO_SMALL'],
    [2, 900, 'TOO_SMALL'],
    [900, 1, 'NO_IRIS'],
  ])('is given for a photo of %i by %i', async (width, height, failure) => {
    expect(await single(await patch(TAN, width, height).png().toBuffer())).toMatchObject({ failure })
  })

  test('is given for an iris of 8 pixels', async () => {
    const { png } = await syntheticEye({ colour: BROWN, seed: 1 })
    expect(await single(await sharp(png).resize(33).toBuffer())).toMatchObject({ failure: 'TOO_SMALL' })
  })

  test('is given for a greyscale, damaged or oversized photo', async () => {
    const { png } = await syntheticEye({ colour: BLUE, seed: 1 })
    const failureOf = async (photo: Uint8Array) => (await extractIrises(photo, 'CLOSE_UP')).failure
    expect(await failureOf(await sharp(png).greyscale().jpeg().toBuffer())).toBe('GREYSCALE')
    expect(await failureOf(png.subarray(0, png.length / 2))).toBe('UNREADABLE')
    expect(await failureOf(await pngClaiming(50_000, 50_000))).toBe('UNREADABLE')
  })

  test('is given if a face is asked of a close-up, which automatic framing accepts', async () => {
    const { png } = await syntheticEye({ colour: BLUE, seed: 1 })
    expect(await extractIrises(png, 'FACE')).toMatchObject({ failure: 'NO_FACE' })
    expect(await extractIrises(png, 'AUTO')).toMatchObject({
      framing: 'CLOSE_UP',
      glasses: null,
      eyes: [{ side: 'SINGLE', failure: null }],
    })
  })
})

describe("a curator's edit", () => {
  /** No eye is found here: a green square of 40 pixels on skin. */
  const square = async (width: number) =>
    patch(TAN, width, 200)
      .composite([{ input: await patch(GREEN, 40, 40).png().toBuffer(), left: 100, top: 80 }])
      .png()
      .toBuffer()

  test.each([300, 6000])('rescues a photo %i pixels wide, by a circle or a region', async (width) => {
    const [photo, circle] = [await square(width), { x: 120, y: 100, radius: 16 }]
    const [circled, drawn] = [
      await found(photo, { circle }),
      await found(photo, { region: rectangle(105, 85, 135, 115) }),
    ]
    expect(circled).toMatchObject({ circle, overlap: null, reflections: 0 })
    for (const { pixels } of [circled, drawn]) expect(shareOf(pixels, (...rgb) => deltaE(rgb, GREEN) < 1)).toBe(1)
  })

  test('a region wins over the circle, and keeps the white beside a circle only if it lies inside', async () => {
    const { png, circle } = await syntheticEye({ colour: BLUE, seed: 1 })
    const { x, y, radius } = circle
    const region = rectangle(x - 0.4 * radius, y + 0.45 * radius, x + 0.4 * radius, y + 0.7 * radius)
    for (const edit of [{ region }, { region, circle }]) {
      const eye = await found(png, edit)
      expect(shareOf(eye.pixels, (...rgb) => deltaE(rgb, BLUE) < 10)).toBe(1)
      expect(deltaE(eye.sclera!, SCLERA)).toBeLessThan(2)
    }
    expect(await found(png, { region: rectangle(10, 10, 50, 40) })).toMatchObject({ circle: null, sclera: null })
  })

  test.each<EyeEdit>([
    { circle: { x: 120, y: 100, radius: 1 } },
    { circle: { x: -500, y: 100, radius: 20 } },
    { region: rectangle(100, 80, 140, 80) },
    { region: [] },
  ])('that holds too few pixels is refused: %j', async (edit) => {
    expect(await single(await square(300), edit)).toMatchObject({ failure: 'TOO_SMALL' })
  })
})

test('the stages end in the very pixels that were extracted, and the highlight is filled on the way', async () => {
  const { png } = await syntheticEye({ colour: BROWN, seed: 1 })
  const eye = await found(png)
  const stages = await irisStages(png, eye.frame, { circle: eye.circle })
  expect(stages.map(({ name }) => name).join(' ')).toBe('ORIGINAL GREY FILLED EDGES CLEANED IRIS REFLECTIONS FINAL')
  const [, grey, filled, , , iris, , final] = await Promise.all(stages.map(({ png }) => sharp(png).raw().toBuffer()))
  const opaque = (rgba: Buffer) => [...rgba.keys()].filter((at) => at % 4 < 3 && rgba[at | 3])
  expect(Uint8Array.from(opaque(final!), (at) => final![at]!)).toEqual(eye.pixels)
  const lightest = (rgba: Buffer) => Math.max(...opaque(iris!).map((at) => rgba[at]!))
  expect(lightest(grey!)).toBeGreaterThan(240)
  expect(lightest(filled!)).toBeLessThan(200)
  await expect(irisStages(png, { left: 0, top: 0, width: 10, height: 200 }, {})).rejects.toThrow(InputError)
})

describe.skipIf(!hasPublicData)('on London faces', () => {
  const person = (id: number) => londonFaces().find((face) => face.id === id)!

  // Pale eyes, narrow eyes, and the darkest skin.
  test.each([143, 5, 137])("person %i's irises are found in the portrait and in close-ups", async (id) => {
    const { neutral, irises } = person(id)
    const result = await extractIrises(neutral, 'AUTO')
    expect(result).toMatchObject({ framing: 'FACE', glasses: false })
    for (const [seed, side] of SIDES.entries()) {
      expect(matches(circleOf(result, side), irises[side])).toBe(true)
      const { png, circle } = await closeUp(neutral, irises[side], id + seed)
      expect(matches((await found(png)).circle, circle)).toBe(true)
    }
  })

  test.each([1, 137])('person %i is seen to wear synthetic glasses, and to have synthetic lids', async (id) => {
    const framed = await withFramesPainted(person(id), [25, 22, 22], 0.06)
    expect(await extractIrises(framed, 'FACE')).toMatchObject({ glasses: true })
    const closed = await extractIrises(await withLidsPainted(person(id)), 'FACE')
    expect(closed).toMatchObject({ eyes: [{ failure: 'CLOSED' }, { failure: 'CLOSED' }] })
  })

  test('an edit changes only its own eye, and the white takes most of a synthetic cast away', async () => {
    const { neutral, irises } = person(1)
    const plain = await extractIrises(neutral, 'FACE')
    const cast = await extractIrises(await underLight(neutral, [0.6, 0.8, 1]), 'FACE', {
      LEFT: { circle: irises.LEFT },
    })
    expect(cast).toMatchObject({ eyes: [{ circle: irises.LEFT, overlap: null }, { overlap: expect.any(Number) }] })
    const { raw, corrected } = shiftBetween(eyeOf(plain, 'RIGHT'), eyeOf(cast, 'RIGHT'))!
    expect(corrected).toBeLessThan(raw / 5)
  })

  test('a nose is no eye, and two faces are refused', async () => {
    const face = person(1)
    expect((await single((await closeUpOf('nose', face.neutral, face)).png)).failure).not.toBeNull()
    const pair = await sharp(face.smiling).extend({ right: 675, extendWith: 'mirror' }).jpeg().toBuffer()
    expect(await extractIrises(pair, 'AUTO')).toMatchObject({ failure: 'SEVERAL_FACES' })
  })
})
