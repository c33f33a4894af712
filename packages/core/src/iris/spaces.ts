import { convertRgbToHsv, convertRgbToLab65, convertRgbToXyz65 } from 'culori/fn'

export const COLOUR_SPACES = ['RGB', 'HSV', 'CIELAB', 'CIELUV'] as const
export type ColourSpace = (typeof COLOUR_SPACES)[number]

/** Each from 0 to 1. */
type Rgb = { r: number; g: number; b: number }

/** The CIE 1976 chromaticity u', v'. Black has none, and needs none. */
function uvOf(rgb: Rgb): [number, number] {
  const { x, y, z } = convertRgbToXyz65(rgb)
  const sum = x + 15 * y + 3 * z || 1
  return [(4 * x) / sum, (9 * y) / sum]
}
const [WHITE_U, WHITE_V] = uvOf({ r: 1, g: 1, b: 1 })

const COORDINATES: Record<ColourSpace, (rgb: Rgb) => [number, number, number]> = {
  RGB: ({ r, g, b }) => [255 * r, 255 * g, 255 * b],
  // Hue is an angle, and brown lies where it wraps around. So it is laid on a circle, whose radius is the saturation.
  HSV(rgb) {
    const { h = 0, s, v } = convertRgbToHsv(rgb)
    return [100 * s * Math.cos((h * Math.PI) / 180), 100 * s * Math.sin((h * Math.PI) / 180), 100 * v]
  },
  CIELAB(rgb) {
    const { l, a, b } = convertRgbToLab65(rgb)
    return [l, a, b]
  },
  // Under D65. culori has it under D50 alone.
  CIELUV(rgb) {
    const [{ l }, [u, v]] = [convertRgbToLab65(rgb), uvOf(rgb)]
    return [l, 13 * l * (u - WHITE_U), 13 * l * (v - WHITE_V)]
  },
}

/** `pixels` is 8-bit sRGB. Both it and the result hold three numbers for each. */
export function inSpace(pixels: Uint8Array, space: ColourSpace): Float64Array {
  const points = new Float64Array(pixels.length)
  for (let at = 0; at < pixels.length; at += 3) {
    points.set(COORDINATES[space]({ r: pixels[at]! / 255, g: pixels[at + 1]! / 255, b: pixels[at + 2]! / 255 }), at)
  }
  return points
}
