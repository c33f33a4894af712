import type { Srgb } from '@tonemark/core'

/** Brightness and two opponent colours, as whole numbers from 0 to 1020. */
const AXES: ((r: number, g: number, b: number) => number)[] = [
  (r, g, b) => r + 2 * g + b,
  (r, g) => 2 * (r - g) + 510,
  (r, g, b) => r + g - 2 * b + 510,
]
const LEVELS = 1021
/** Turns a median absolute deviation into the standard deviation of a normal distribution. */
const MAD_TO_SD = 1.4826
const OUTLIER_SDS = 2.5
/** Two 8-bit steps. On a flat patch the deviation is 0, and rounding alone would make outliers. */
const LEAST_REACH = 8

function median(values: Uint16Array): number {
  const counts = new Uint32Array(LEVELS)
  for (let at = 0; at < values.length; at++) counts[values[at]!]!++
  let level = 0
  for (let seen = counts[0]!; 2 * seen < values.length; seen += counts[level]!) level++
  return level
}

/**
 * The mean in sRGB of the pixels that are typical of these on every axis, and their share. Eyes, lips, hair and
 * highlights fall away, whatever the skin's colour, as long as skin is most of the area. Null if none is typical.
 */
export function meanColour(pixels: Uint8Array): { rgb: Srgb; kept: number } | null {
  const count = pixels.length / 3
  const outlier = new Uint8Array(count)
  for (const axis of AXES) {
    const [values, deviations] = [new Uint16Array(count), new Uint16Array(count)]
    for (let at = 0; at < count; at++) values[at] = axis(pixels[3 * at]!, pixels[3 * at + 1]!, pixels[3 * at + 2]!)
    const centre = median(values)
    for (let at = 0; at < count; at++) deviations[at] = Math.abs(values[at]! - centre)
    const reach = Math.max(LEAST_REACH, OUTLIER_SDS * MAD_TO_SD * median(deviations))
    for (let at = 0; at < count; at++) if (deviations[at]! > reach) outlier[at] = 1
  }
  let [r, g, b, kept] = [0, 0, 0, 0]
  for (let at = 0; at < count; at++) {
    if (outlier[at]) continue
    r += pixels[3 * at]!
    g += pixels[3 * at + 1]!
    b += pixels[3 * at + 2]!
    kept++
  }
  return kept === 0 ? null : { rgb: [r / kept, g / kept, b / kept], kept: kept / count }
}

export function shareOf(pixels: Uint8Array, test: (r: number, g: number, b: number) => boolean): number {
  let count = 0
  for (let at = 0; at < pixels.length; at += 3) if (test(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!)) count++
  return (3 * count) / pixels.length
}

/** With a channel at either end of its range, so that its true colour is lost. */
export const clippedShare = (pixels: Uint8Array): number =>
  shareOf(pixels, (r, g, b) => Math.min(r, g, b) === 0 || Math.max(r, g, b) === 255)

/** Compression and colour profiles leave a grey pixel's channels up to two steps apart. */
export const isGreyscale = (pixels: Uint8Array): boolean =>
  shareOf(pixels, (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 2) < 0.01
