// Synthetic close-ups of an eye.
import { seededRandom, type Srgb } from '@tonemark/core'
import sharp from 'sharp'
import type { Circle } from '../src/index.ts'
import { relit } from './portraits.ts'

export interface EyeLook {
  colour: Srgb
  /** Sets the skin, the iris's place, size and texture, the pupil and the highlight. */
  seed: number
  /** The height is two thirds of it. */
  width?: number
  closed?: boolean
  /** How far the iris is from the middle of the eye, and the pupil's size, both in radii of the iris. */
  gaze?: number
  pupil?: number
  /** Gains on red, green and blue, in linear light. */
  light?: [number, number, number]
}

export const SCLERA: Srgb = [214, 210, 206]
const [LIGHT_SKIN, DARK_SKIN]: [Srgb, Srgb] = [
  [220, 176, 152],
  [104, 68, 50],
]
const LASHES: Srgb = [38, 28, 24]
const PUPIL: Srgb = [12, 11, 13]
const HIGHLIGHT: Srgb = [252, 252, 252]

const mix = (from: Srgb, to: Srgb, share: number) =>
  from.map((value, at) => value + (to[at]! - value) * Math.min(1, Math.max(0, share))) as Srgb
const shaded = (colour: Srgb, gain: number) => colour.map((value) => value * gain) as Srgb

export async function syntheticEye({ colour, seed, width = 300, closed = false, light, ...look }: EyeLook) {
  const random = seededRandom(seed)
  const between = (least: number, most: number) => least + (most - least) * random()
  const height = Math.round((2 * width) / 3)
  const skin = mix(LIGHT_SKIN, DARK_SKIN, random())
  const eye = { x: width * between(0.47, 0.53), y: height * between(0.48, 0.56), reach: width * between(0.3, 0.36) }
  const radius = eye.reach * between(0.35, 0.39)
  const circle: Circle = {
    x: eye.x + radius * (between(-0.25, 0.25) + (look.gaze ?? 0)),
    y: eye.y - 0.1 * radius,
    radius,
  }
  const [up, down] = closed ? [-0.4, 0.4] : [between(0.85, 1.05), between(0.8, 0.95)]
  const pupil = look.pupil ?? between(0.28, 0.38)
  const highlight = { x: between(-0.45, 0.45), y: between(-0.35, -0.15) }
  const fibres = [11, 23, 37].map((count) => ({ count, phase: between(0, 2 * Math.PI) }))

  const paint = (x: number, y: number): Srgb => {
    // From here on in radii. `within` blends across one pixel.
    const within = (depth: number) => 0.5 + depth * radius
    const arch = 1 - ((x - eye.x) / eye.reach) ** 2
    const level = (y - eye.y) / radius
    const [belowUpper, aboveLower] = [level + up * arch, down * arch - level]
    const [across, along] = [(x - circle.x) / radius, (y - circle.y) / radius]
    const out = Math.hypot(across, along)

    const texture = fibres.reduce(
      (sum, { count, phase }) => sum + Math.sin(count * Math.atan2(along, across) + phase),
      0,
    )
    const iris = shaded(colour, (1 + 0.04 * texture) * (1 - 2.5 * Math.max(0, out - 0.9)))
    let ball = mix(mix(SCLERA, iris, within(1 - out)), PUPIL, within(pupil - out))
    ball = mix(ball, HIGHLIGHT, within(0.12 - Math.hypot(across - highlight.x, along - highlight.y)))

    const lid = shaded(skin, 1 - 0.12 * Math.exp(-(((belowUpper + 0.6) / 0.15) ** 2)))
    const open = closed ? lid : mix(lid, ball, within(Math.min(belowUpper, aboveLower)))
    return mix(open, LASHES, within(Math.min(0.07 - Math.abs(belowUpper + 0.07), arch)))
  }

  const data = new Uint8ClampedArray(3 * width * height)
  for (let at = 0; at < width * height; at++) {
    const grain = between(-2, 2)
    const painted = paint((at % width) + 0.5, Math.floor(at / width) + 0.5)
    for (let channel = 0; channel < 3; channel++) data[3 * at + channel] = painted[channel]! + grain
  }
  const pixels = light ? relit(new Uint8Array(data), light) : data
  const png = await sharp(pixels, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer()
  return { png, circle }
}
