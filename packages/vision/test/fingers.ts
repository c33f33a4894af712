// Synthetic finger-vein captures: dark wandering lines in a bright band, on a dark ground.
import { seededRandom } from '@tonemark/core'
import sharp from 'sharp'

export interface Scene {
  width: number
  height: number
  /** The finger's width, and how far right of the middle it ends, in lengths of the picture. */
  thickness: number
  tip: number
  /** Added to the capture's own pose: lengths of the picture to the right and down, and degrees clockwise. */
  along: number
  across: number
  degrees: number
}

const SCENE: Scene = { width: 240, height: 160, thickness: 0.36, tip: Infinity, along: 0, across: 0, degrees: 0 }
const GROUND = 18
const VEINS = 7
/** A vein's course is tabled at this many places in each length of the picture. */
const STEPS = 1000

function greyPng(width: number, height: number, levelAt: (x: number, y: number) => number): Promise<Buffer> {
  const levels = new Uint8ClampedArray(width * height).map((_, at) => levelAt(at % width, Math.floor(at / width)))
  return sharp(levels, { raw: { width, height, channels: 1 } })
    .toColourspace('b-w')
    .png()
    .toBuffer()
}

/** Each vein's place across the finger, from -1 to 1, and its darkness, over two lengths of the picture. */
function veinsOf(finger: number) {
  const random = seededRandom(finger)
  const between = (low: number, high: number) => low + (high - low) * random()
  const wave = (size: number, low: number, high: number) => {
    const [frequency, phase] = [between(low, high), between(0, 2 * Math.PI)]
    return (u: number) => size * Math.sin(frequency * u + phase)
  }
  const tabled = (valueAt: (u: number) => number) => new Float32Array(2 * STEPS).map((_, at) => valueAt(at / STEPS - 1))
  return Array.from({ length: VEINS }, () => {
    const [start, slope, depth] = [between(-0.7, 0.7), between(-1.2, 1.2), between(0.12, 0.22)]
    const [bend, wiggle, fading] = [wave(0.25, 5, 12), wave(0.07, 18, 35), wave(0.5, 8, 25)]
    return {
      place: tabled((u) => start + slope * u + bend(u) + wiggle(u)),
      darkness: tabled((u) => depth * (1 + fading(u))),
      radius: between(0.04, 0.07),
    }
  })
}

/** One `finger` seed is one vein pattern. `capture` seeds a shift, a slight rotation, the light and the noise. */
export function syntheticFinger(finger: number, capture: number, scene: Partial<Scene> = {}): Promise<Buffer> {
  const { width, height, thickness, tip, along, across, degrees } = { ...SCENE, ...scene }
  const veins = veinsOf(finger)
  const random = seededRandom(Math.imul(finger + 1, 0x9e3779b1) ^ capture)
  const upTo = (most: number) => most * (2 * random() - 1)
  const [right, down, angle] = [along + upTo(0.025), across + upTo(0.025), ((degrees + upTo(3)) * Math.PI) / 180]
  const [light, tilt, cos, sin] = [165 + upTo(25), upTo(0.3), Math.cos(angle), Math.sin(angle)]

  return greyPng(width, height, (column, row) => {
    const [x, y] = [(column - width / 2) / width - right, (row - height / 2) / width - down]
    const u = cos * x + sin * y
    const radius = (thickness / 2) * (1 - 0.12 * u)
    const v = (cos * y - sin * x) / radius
    const fromAxis = Math.hypot(v, Math.max(0, (u - tip) / radius + 1))
    const cover = Math.min(1, Math.max(0, 0.5 + (1 - fromAxis) * radius * width))
    let level = light * (1 + tilt * x) * (1 - 0.2 * v * v)
    const at = Math.round((u + 1) * STEPS)
    for (const vein of cover > 0 ? veins : []) {
      level *= 1 - vein.darkness[at]! * Math.exp(-(((v - vein.place[at]!) / vein.radius) ** 2) / 2)
    }
    return GROUND + cover * (level - GROUND) + upTo(4)
  })
}

/** The dark ground and its noise, with no finger. */
export function emptyCapture(): Promise<Buffer> {
  const random = seededRandom(0)
  return greyPng(SCENE.width, SCENE.height, () => GROUND + 8 * (random() - 0.5))
}
