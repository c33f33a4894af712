import type { Raster } from '../photo/raster.ts'
import type { Circle } from './iris-result.ts'

/** Part of a ring around an iris: from and to in radii, and in degrees clockwise from the right. */
export interface Sector {
  reach: [number, number]
  degrees: [number, number]
}

export const mirrored = ({ reach, degrees: [from, to] }: Sector): Sector => ({ reach, degrees: [180 - to, 180 - from] })

/** The numbers of the pixels under a polar grid of this many steps each way. What lies off the picture is left out. */
export function pixelsOf({ width, height }: Raster, circle: Circle, { reach, degrees }: Sector, steps = 10): number[] {
  const between = ([from, to]: [number, number], step: number): number => from + ((to - from) * (step + 0.5)) / steps
  const pixels: number[] = []
  for (let turn = 0; turn < steps; turn++) {
    const angle = (between(degrees, turn) * Math.PI) / 180
    for (let out = 0; out < steps; out++) {
      const length = circle.radius * between(reach, out)
      const [x, y] = [Math.floor(circle.x + length * Math.cos(angle)), Math.floor(circle.y + length * Math.sin(angle))]
      if (x >= 0 && x < width && y >= 0 && y < height) pixels.push(y * width + x)
    }
  }
  return pixels
}

/** Added to both levels of a ratio, which near black would be noise. */
export const DARK = 10

/** NaN of nothing, which fails every comparison. */
export const quantile = (values: number[], share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? NaN

export const levelOf = (plane: Uint8Array, pixels: number[], share = 0.5): number =>
  quantile(
    pixels.map((at) => plane[at]!),
    share,
  )
