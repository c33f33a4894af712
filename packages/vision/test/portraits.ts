// Ways to vary a portrait, and to check a mask without the landmarks that placed it.
import sharp from 'sharp'
import { type Outline, pixelsIn } from '../src/photo/outline.ts'
import { readRaster } from '../src/photo/raster.ts'

// IEC 61966-2-1.
const toLinear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
const fromLinear = (light: number) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055)

/** sRGB pixels with each channel's light multiplied by its gain, clipped and rounded to 8 bits. */
export function relit(pixels: Uint8Array, gains: readonly number[]): Uint8Array {
  const tables = gains.map((gain) =>
    new Uint8ClampedArray(256).map((_, value) => 255 * fromLinear(toLinear(value / 255) * gain)),
  )
  return pixels.map((value, at) => tables[at % 3]![value]!)
}

/** Under another light, in a lossless file. */
export async function underLight(photo: string, gains: readonly number[]): Promise<Buffer> {
  const { data, width, height } = await readRaster(photo)
  const raw = { width, height, channels: 3 } as const
  return sharp(relit(data, gains), { raw }).tiff({ compression: 'none' }).toBuffer()
}

export const reexposed = (photo: string, stops: number) => underLight(photo, Array(3).fill(2 ** stops))

/**
 * Counts the pixels of a light grey backdrop that outlines take in. The backdrop is every light, nearly neutral pixel
 * that is joined to a top corner, which the whites of the eyes and the teeth are not.
 */
export async function backdropCounter(photo: string): Promise<(outlines: Outline[]) => number> {
  const { data, width, height } = await readRaster(photo)
  const flooded = new Uint8Array(data.length)
  const next = [0, width - 1]
  for (let at = next.pop(); at !== undefined; at = next.pop()) {
    if (at < 0 || at >= width * height || flooded[3 * at]) continue
    const [r, g, b] = [data[3 * at]!, data[3 * at + 1]!, data[3 * at + 2]!]
    if (Math.min(r, g, b) < 140 || Math.max(r, g, b) - Math.min(r, g, b) > 10) continue
    flooded[3 * at] = 1
    next.push(at - 1, at + 1, at - width, at + width)
  }
  return (outlines) => pixelsIn({ data: flooded, width, height }, outlines, Infinity).reduce((sum, one) => sum + one, 0)
}

/** About its own middle. */
export function enlarged(outline: Outline, factor: number): Outline {
  const [x, y] = (['x', 'y'] as const).map((axis) => outline.reduce((sum, at) => sum + at[axis], 0) / outline.length)
  return outline.map((point) => ({ x: x! + factor * (point.x - x!), y: y! + factor * (point.y - y!) }))
}
