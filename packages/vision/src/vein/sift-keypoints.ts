// Lowe, "Object recognition from local scale-invariant features", with the constants that OpenCV's SIFT has. Its
// WebAssembly build leaves SIFT out. The picture is not doubled first, as no vein is that fine, and descriptors are
// upright, as the finger is aligned.
import { blurred, type Plane, planeOf, type Tools } from './plane.ts'

export interface Keypoint {
  x: number
  y: number
  sigma: number
  /** The difference of Gaussians there, in grey levels, without its sign. */
  response: number
  /** Four by four cells, row by row, of eight directions, anticlockwise from the right. */
  descriptor: Uint8Array
}

export interface Thresholds {
  /** In grey levels. */
  minResponse: number
  /** The greatest ratio of the two principal curvatures: a point on a straight line has no place along it. */
  maxElongation: number
}

export const DESCRIPTOR_LENGTH = 128
const [OCTAVES, LAYERS] = [3, 3]
const [BASE_SIGMA, CAMERA_SIGMA] = [1.6, 0.5]
/** In pixels of an octave. */
const BORDER = 5
const MAX_REFINEMENTS = 5
const [CELLS, BINS, SIGMAS_PER_CELL, MAX_SHARE] = [4, 8, 3, 0.2]

const sigmaOf = (layer: number): number => BASE_SIGMA * 2 ** (layer / LAYERS)

function isExtremum(differences: Plane[], layer: number, at: number): boolean {
  const { data, width } = differences[layer]!
  const [value, sign] = [Math.abs(data[at]!), Math.sign(data[at]!)]
  for (let near = layer - 1; near <= layer + 1; near++) {
    const others = differences[near]!.data
    for (let row = at - width; row <= at + width; row += width) {
      if (sign * others[row - 1]! > value || sign * others[row]! > value || sign * others[row + 1]! > value)
        return false
    }
  }
  return true
}

/** The peak of a quadratic through the samples around an extremum, unless it is faint, elongated or drifts away. */
function refined(
  differences: Plane[],
  [x, y, layer]: [number, number, number],
  { minResponse, maxElongation }: Thresholds,
): { x: number; y: number; layer: number; response: number } | null {
  const { width, height } = differences[0]!
  const d = (u: number, v: number, w: number): number => differences[layer + w]!.data[(y + v) * width + x + u]!
  for (let tries = 0; tries < MAX_REFINEMENTS; tries++) {
    const [gx, gy, gs] = [
      (d(1, 0, 0) - d(-1, 0, 0)) / 2,
      (d(0, 1, 0) - d(0, -1, 0)) / 2,
      (d(0, 0, 1) - d(0, 0, -1)) / 2,
    ]
    const xx = d(1, 0, 0) + d(-1, 0, 0) - 2 * d(0, 0, 0)
    const yy = d(0, 1, 0) + d(0, -1, 0) - 2 * d(0, 0, 0)
    const ss = d(0, 0, 1) + d(0, 0, -1) - 2 * d(0, 0, 0)
    const xy = (d(1, 1, 0) - d(-1, 1, 0) - d(1, -1, 0) + d(-1, -1, 0)) / 4
    const xs = (d(1, 0, 1) - d(-1, 0, 1) - d(1, 0, -1) + d(-1, 0, -1)) / 4
    const ys = (d(0, 1, 1) - d(0, -1, 1) - d(0, 1, -1) + d(0, -1, -1)) / 4
    // The cofactors of the Hessian, which is symmetric.
    const [cxx, cyy, css] = [yy * ss - ys * ys, xx * ss - xs * xs, xx * yy - xy * xy]
    const [cxy, cxs, cys] = [xs * ys - xy * ss, xy * ys - xs * yy, xy * xs - xx * ys]
    const determinant = xx * cxx + xy * cxy + xs * cxs
    if (determinant === 0) return null
    const u = -(cxx * gx + cxy * gy + cxs * gs) / determinant
    const v = -(cxy * gx + cyy * gy + cys * gs) / determinant
    const w = -(cxs * gx + cys * gy + css * gs) / determinant

    if (Math.max(Math.abs(u), Math.abs(v), Math.abs(w)) < 0.5) {
      const response = Math.abs(d(0, 0, 0) + (gx * u + gy * v + gs * w) / 2)
      const isElongated = (xx + yy) ** 2 * maxElongation >= (maxElongation + 1) ** 2 * css
      return response < minResponse || isElongated ? null : { x: x + u, y: y + v, layer: layer + w, response }
    }
    ;[x, y, layer] = [x + Math.round(u), y + Math.round(v), layer + Math.round(w)]
    if (layer < 1 || layer > LAYERS || Math.min(x, y, width - 1 - x, height - 1 - y) < BORDER) return null
  }
  return null
}

function describe({ data, width, height }: Plane, centreX: number, centreY: number, sigma: number): Uint8Array {
  const cell = SIGMAS_PER_CELL * sigma
  const reach = Math.floor((cell * (CELLS + 1)) / 2)
  const sums = new Float32Array(DESCRIPTOR_LENGTH)
  for (let y = Math.max(1, centreY - reach); y <= Math.min(height - 2, centreY + reach); y++) {
    for (let x = Math.max(1, centreX - reach); x <= Math.min(width - 2, centreX + reach); x++) {
      const at = y * width + x
      const right = data[at + 1]! - data[at - 1]!
      const up = data[at - width]! - data[at + width]!
      const u = (x - centreX) / cell
      const v = (y - centreY) / cell
      const weight = Math.sqrt(right * right + up * up) * Math.exp((-2 * (u * u + v * v)) / CELLS ** 2)
      // Each gradient is shared between the two nearest rows, columns and directions.
      const column = u + (CELLS - 1) / 2
      const row = v + (CELLS - 1) / 2
      const direction = BINS + (BINS * Math.atan2(up, right)) / (2 * Math.PI)
      const bin = Math.floor(direction)
      for (let r = Math.max(0, Math.floor(row)); r < Math.min(CELLS, row + 1); r++) {
        for (let c = Math.max(0, Math.floor(column)); c < Math.min(CELLS, column + 1); c++) {
          const share = weight * (1 - Math.abs(row - r)) * (1 - Math.abs(column - c))
          sums[(r * CELLS + c) * BINS + (bin % BINS)]! += share * (bin + 1 - direction)
          sums[(r * CELLS + c) * BINS + ((bin + 1) % BINS)]! += share * (direction - bin)
        }
      }
    }
  }
  const most = MAX_SHARE * Math.hypot(...sums)
  const capped = sums.map((sum) => Math.min(sum, most))
  const gain = 512 / Math.hypot(...capped)
  return Uint8Array.from(capped, (sum) => Math.min(255, Math.round(gain * sum)))
}

export function siftKeypoints(tools: Tools, plane: Plane, thresholds: Thresholds): Keypoint[] {
  // Two extrema may be refined to one place.
  const found = new Map<string, Keypoint>()
  let base = blurred(tools, plane, Math.sqrt(BASE_SIGMA ** 2 - CAMERA_SIGMA ** 2))
  for (let octave = 0; octave < OCTAVES; octave++) {
    const { width, height } = base
    const layers = [base]
    for (let layer = 1; layer < LAYERS + 3; layer++) {
      layers.push(blurred(tools, layers.at(-1)!, Math.sqrt(sigmaOf(layer) ** 2 - sigmaOf(layer - 1) ** 2)))
    }
    const differences = layers.slice(1).map(({ data }, below) => {
      const sharper = layers[below]!.data
      return { width, height, data: data.map((value, at) => value - sharper[at]!) }
    })
    for (let layer = 1; layer <= LAYERS; layer++) {
      for (let y = BORDER; y < height - BORDER; y++) {
        for (let x = BORDER; x < width - BORDER; x++) {
          if (Math.abs(differences[layer]!.data[y * width + x]!) <= thresholds.minResponse / 2) continue
          const peak = isExtremum(differences, layer, y * width + x) && refined(differences, [x, y, layer], thresholds)
          if (!peak) continue
          const [sigma, scale] = [sigmaOf(peak.layer), 2 ** octave]
          const descriptor = describe(layers[Math.round(peak.layer)]!, Math.round(peak.x), Math.round(peak.y), sigma)
          const keypoint = { x: scale * peak.x, y: scale * peak.y, sigma: scale * sigma, response: peak.response }
          found.set(`${keypoint.x} ${keypoint.y}`, { ...keypoint, descriptor })
        }
      }
    }
    base = planeOf(width >> 1, height >> 1, (x, y) => layers[LAYERS]!.data[2 * (y * width + x)]!)
  }
  return [...found.values()]
}
