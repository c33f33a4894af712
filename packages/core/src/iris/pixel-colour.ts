import { convertLrgbToRgb, convertRgbToLrgb, convertRgbToXyz65 } from 'culori/fn'
import type { Srgb } from '../colour/lab.ts'

export interface Chromaticity {
  r: number
  g: number
}

/** The positions of 8-bit sRGB pixels, from the darkest to the lightest. */
export function byBrightness(pixels: Uint8Array): Int32Array {
  const sums = new Int32Array(pixels.length / 3).map(
    (_, at) => pixels[3 * at]! + pixels[3 * at + 1]! + pixels[3 * at + 2]!,
  )
  return sums.map((_, at) => at).sort((a, b) => sums[a]! - sums[b]!)
}

/** The mean of the middle half by brightness, which leaves out the pupil and what is left of lids and highlights. */
export function irisColour(pixels: Uint8Array): Srgb {
  const order = byBrightness(pixels)
  const quarter = Math.floor(order.length / 4)
  const middle = order.subarray(quarter, order.length - quarter)
  return [0, 1, 2].map(
    (channel) => middle.reduce((sum, at) => sum + pixels[3 * at + channel]!, 0) / middle.length,
  ) as Srgb
}

/** r = R / (R + G + B), and g likewise. Black has none. */
export const chromaticityOf = ([r, g, b]: Readonly<Srgb>): Chromaticity | null =>
  r + g + b > 0 ? { r: r / (r + g + b), g: g / (r + g + b) } : null

const unit = ([r, g, b]: Readonly<Srgb>): { r: number; g: number; b: number } => ({
  r: r / 255,
  g: g / 255,
  b: b / 255,
})

/**
 * The colour under a light that would make the sclera neutral, and no lighter or darker: von Kries' rule in linear
 * sRGB. The idea is that of Do, You and Chien, "Skin color detection through estimation and conversion of illuminant
 * color using sclera region of eye under varying illumination".
 */
export function underNeutralLight(colour: Readonly<Srgb>, sclera: Readonly<Srgb>): Srgb {
  const [own, white, { y }] = [
    convertRgbToLrgb(unit(colour)),
    convertRgbToLrgb(unit(sclera)),
    convertRgbToXyz65(unit(sclera)),
  ]
  const scaled = (channel: 'r' | 'g' | 'b'): number => Math.min(1, (own[channel] * y) / white[channel] || 0)
  const { r, g, b } = convertLrgbToRgb({ r: scaled('r'), g: scaled('g'), b: scaled('b') })
  return [255 * r, 255 * g, 255 * b]
}

export function pixelsUnderNeutralLight(pixels: Uint8Array, sclera: Readonly<Srgb>): Uint8Array {
  const table = Array.from({ length: 256 }, (_, level) => underNeutralLight([level, level, level], sclera))
  return pixels.map((level, at) => Math.round(table[level]![at % 3]!))
}
