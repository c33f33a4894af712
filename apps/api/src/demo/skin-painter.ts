// Paints patches that look like skin with a lesion. It is a picture to rate, not a model of skin or of any disease.
import { BUILT_IN_SCALES } from '@tonemark/core'
import { type Chance, clamp } from './chance.ts'
import type { DemoImage, Device, Diagnosis } from './population.ts'
import { mix, smoothStep, Texture } from './texture.ts'
import { stampSynthetic } from './watermark.ts'

export const PICTURE_SIDE = 384
const PIXELS_PER_MM = 11
const GAMMA = 2.2

type Rgb = [number, number, number]

type Sighting = Pick<DemoImage, 'tone' | 'subject' | 'exposure'> & { device: Pick<Device, 'cast'> }

interface Look {
  /** What it leaves of the skin's red, green and blue. */
  tint: Rgb
  /** The unevenness and the width of its border, as shares of its radius. */
  ragged: number
  soft: number
  mottled: number
  scaly: number
}

const LOOKS: Record<Diagnosis, Look> = {
  naevus: { tint: [0.56, 0.43, 0.38], ragged: 0.14, soft: 0.3, mottled: 0.16, scaly: 0.04 },
  keratosis: { tint: [0.68, 0.59, 0.5], ragged: 0.25, soft: 0.12, mottled: 0.14, scaly: 0.2 },
  melanoma: { tint: [0.39, 0.3, 0.31], ragged: 0.55, soft: 0.25, mottled: 0.55, scaly: 0.07 },
  eczema: { tint: [0.93, 0.72, 0.75], ragged: 0.6, soft: 0.8, mottled: 0.08, scaly: 0.11 },
}

const SWATCHES = BUILT_IN_SCALES.find(({ name }) => name === 'fitzpatrick')!.categories.map(({ swatch }) =>
  Buffer.from(swatch!.slice(1), 'hex'),
)

/** The skin's colour as the device records it. A gain on light is nearly a gain on sRGB values, to the power 1/γ. */
export function skinColour({ tone, subject, device, exposure }: Sighting): Rgb {
  // The outermost swatches are paler and darker than skin looks in a photo.
  const position = clamp(0.3 + 0.9 * (tone - 1), 0.15, 5)
  const below = Math.min(Math.floor(position), SWATCHES.length - 2)
  const undertone = [1, 0.985 - 0.012 * subject.undertone, 1.03 + 0.025 * subject.undertone]
  // The headroom keeps the lightest skin from clipping under a flash.
  const gain = 0.93 * 2 ** (exposure / GAMMA)
  return device.cast.map(
    (cast, channel) =>
      mix(SWATCHES[below]![channel]!, SWATCHES[below + 1]![channel]!, position - below) *
      (undertone[channel]! * cast * gain),
  ) as Rgb
}

export class SkinPainter {
  private readonly blotches: Texture
  private readonly clumps: Texture
  private readonly grain: Texture

  constructor(private readonly chance: Chance) {
    // prettier-ignore
    this.blotches = new Texture(chance, [[128, 0.6], [64, 0.5], [32, 0.3], [16, 0.2]])
    // prettier-ignore
    this.clumps = new Texture(chance, [[32, 0.65], [16, 0.4], [8, 0.25], [4, 0.15]])
    // prettier-ignore
    this.grain = new Texture(chance, [[8, 0.25], [4, 0.55], [2, 0.5]])
  }

  /** Square, as rows of red, green and blue. */
  paint(image: DemoImage): Uint8ClampedArray {
    const { chance } = this
    const pixels = new Uint8ClampedArray(3 * PICTURE_SIDE ** 2)
    this.paintSkin(pixels, image)
    const somewhere = (from: number, to: number): number => PICTURE_SIDE * chance.between(from, to)
    for (let freckles = chance.between(0, image.subject.age / 4); freckles > 1; freckles--) {
      const look: Look = { ...LOOKS.naevus, tint: [0.88, 0.82, 0.77], soft: 1.2, mottled: 0.05 }
      this.paintSpot(pixels, look, somewhere(0, 1), somewhere(0, 1), chance.between(1.5, 4.5))
    }
    const radius = (image.lesionMm * PIXELS_PER_MM) / 2
    this.paintSpot(pixels, LOOKS[image.diagnosis], somewhere(0.4, 0.6), somewhere(0.36, 0.54), radius)
    stampSynthetic(pixels, PICTURE_SIDE)
    return pixels
  }

  /** A place in the textures, so that no two pictures show the same part. */
  private offset(): number {
    return Math.floor(this.chance.between(0, 4096))
  }

  private paintSkin(pixels: Uint8ClampedArray, image: DemoImage): void {
    const { blotches, clumps, grain, chance } = this
    const [red, green, blue] = skinColour(image)
    const [u, v] = [this.offset(), this.offset()]
    const [lightX, lightY] = [chance.between(0.3, 0.7), chance.between(0.25, 0.6)]
    const { vignette } = image.device
    const squaredDistances = (from: number): Float32Array =>
      Float32Array.from({ length: PICTURE_SIDE }, (_, at) => (at / PICTURE_SIDE - from) ** 2)
    const [sideways, downward] = [squaredDistances(lightX), squaredDistances(lightY)]
    for (let y = 0, at = 0; y < PICTURE_SIDE; y++) {
      const [grainRow, grainBelow] = [grain.row(u, y + v), grain.row(u + 1, y + v + 1)]
      const [blotchRow, flushRow, clumpRow] = [blotches.row(u, y + v), blotches.row(v, y + u), clumps.row(v, y + u)]
      for (let x = 0; x < sideways.length; x++) {
        const fromLight = sideways[x]! + downward[y]!
        // The slope of the grain toward the light makes it read as relief.
        const relief = grainRow[x]! - grainBelow[x]!
        const pigment = 0.03 * blotchRow[x]! + 0.018 * clumpRow[x]!
        const flush = 0.018 * flushRow[x]!
        const light = 1 + vignette * (0.1 - 1.1 * fromLight) + 0.045 * relief + pigment
        const sheen = (vignette * (14 + 22 * relief)) / (1 + 30 * fromLight)
        pixels[at++] = red * light + sheen
        pixels[at++] = green * (light - flush) + sheen
        pixels[at++] = blue * (light - flush + pigment / 2) + sheen
      }
    }
  }

  private paintSpot(pixels: Uint8ClampedArray, look: Look, centreX: number, centreY: number, radius: number): void {
    const { blotches, clumps, grain, chance } = this
    const [u, v] = [this.offset(), this.offset()]
    const [stretch, turn] = [chance.between(1, 1.25), chance.between(0, Math.PI)]
    const [cos, sin] = [Math.cos(turn) / radius, Math.sin(turn) / radius]
    const reach = radius * stretch * (1 + look.soft / 2 + 1.5 * look.ragged)
    const within = (value: number): number => clamp(Math.round(value), 0, PICTURE_SIDE)
    const [left, right, bottom] = [within(centreX - reach), within(centreX + reach), within(centreY + reach)]
    for (let y = within(centreY - reach); y < bottom; y++) {
      const [blotchRow, clumpRow] = [blotches.row(u, y + v), clumps.row(u, y + v)]
      const [mottleRow, grainRow] = [clumps.row(v, y + u), grain.row(v, y + u)]
      for (let x = left; x < right; x++) {
        const along = ((x - centreX) * cos + (y - centreY) * sin) / stretch
        const across = ((y - centreY) * cos - (x - centreX) * sin) * stretch
        const wobble = 0.6 * blotchRow[x]! + 0.45 * clumpRow[x]!
        const distance = Math.sqrt(along * along + across * across) + look.ragged * wobble
        const cover = smoothStep(0.5 + (1 - distance) / look.soft)
        if (cover === 0) continue
        const shade = 1 + look.mottled * mottleRow[x]! + look.scaly * grainRow[x]!
        const at = 3 * (y * PICTURE_SIDE + x)
        for (let channel = 0; channel < 3; channel++)
          pixels[at + channel]! *= mix(1, look.tint[channel]! * shade, cover)
      }
    }
  }
}
