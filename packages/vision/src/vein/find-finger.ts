// A finger lit from behind is a smooth bright band that crosses a darker frame. As in Lu et al., "Robust finger vein ROI
// localization based on flexible segmentation", its outline comes from edge filters and its angle from the centre line.
// Here each edge is the best unbroken path through the filter's response, which bridges weak stretches.
import { blurred, derivative, median, type Plane, planeOf, through, type Tools } from './plane.ts'

export interface Finger {
  /** The capture, turned by a quarter if the finger stood upright. */
  picture: Plane
  /** The rows of the two edges, in each column. */
  upper: Float32Array
  lower: Float32Array
  /** The first and the last column in which both edges show. */
  first: number
  last: number
  /** The centre line: its row in the middle column, and its angle in radians, clockwise. */
  middle: number
  angle: number
  /** The edges' typical step, in the square root of grey levels a pixel. */
  strength: number
}

/** Bright lines thinner than this many pixels are reflections on the device. */
const THINNEST = 15
/** Added to the levels under the root, or a step from black to a dark ground would outweigh a dim edge. */
const PEDESTAL = 32
/** What a path pays for changing its row. */
const BEND_COST = 0.1
/** An edge shows where its step is this share of the finger's typical one. */
const MIN_SHARE_OF_STEP = 0.15
const MIN_STRENGTH = 0.08
/** The edges' step, in typical steps inside the finger. */
const MIN_CLARITY = 3
/** Shares of the picture's length. */
const [MIN_LENGTH, MIN_WIDTH, MAX_WIDTH] = [0.6, 0.1, 0.8]
/** Shares of the typical width. Where the band is narrower than this, the fingertip has begun. */
const [NARROWEST, MAX_CROOKEDNESS] = [0.6, 0.06]
const MAX_ANGLE = (20 * Math.PI) / 180

/** The middle of the longest run of bright rows. */
function brightRow({ data, width, height }: Plane): number {
  const levels = Array.from({ length: height }, (_, y) => median(data.subarray(y * width, (y + 1) * width)))
  const bright = (Math.min(...levels) + Math.max(...levels)) / 2
  let [longest, middle, run] = [0, height >> 1, 0]
  for (const [y, level] of levels.entries()) {
    run = level > bright ? run + 1 : 0
    if (run > longest) [longest, middle] = [run, y - (run >> 1)]
  }
  return middle
}

/** The path from left to right, within these rows, with the greatest sum of `sign` times the step. */
function bestPath({ data, width }: Plane, sign: number, top: number, bottom: number): Float32Array {
  const rows = bottom - top + 1
  const moves = new Int8Array(width * rows)
  let sums = new Float32Array(rows)
  for (let x = 0; x < width; x++) {
    const before = sums
    sums = before.map((straight, row) => {
      const above = row > 0 ? before[row - 1]! - BEND_COST : -Infinity
      const below = row < rows - 1 ? before[row + 1]! - BEND_COST : -Infinity
      const best = Math.max(straight, above, below)
      moves[x * rows + row] = best === straight ? 0 : best === above ? -1 : 1
      return best + sign * data[(top + row) * width + x]!
    })
  }
  const path = new Float32Array(width)
  for (let x = width - 1, row = sums.indexOf(Math.max(...sums)); x >= 0; row += moves[x-- * rows + row]!) {
    path[x] = top + row
  }
  return path
}

/** Least squares. `scatter` is the root mean square of the residuals. */
function lineThrough(xs: number[], ys: number[]): { at: (x: number) => number; slope: number; scatter: number } {
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
  const [meanX, meanY] = [mean(xs), mean(ys)]
  const slope = mean(xs.map((x, at) => (x - meanX) * (ys[at]! - meanY))) / mean(xs.map((x) => (x - meanX) ** 2))
  const at = (x: number): number => meanY + slope * (x - meanX)
  return { at, slope, scatter: Math.sqrt(mean(xs.map((x, index) => (ys[index]! - at(x)) ** 2))) }
}

function lyingFinger(tools: Tools, picture: Plane, worthOf: (step: number) => number): Finger | null {
  const { cv, own } = tools
  const { width, height } = picture
  if (height < 2 * THINNEST || width < 2 * THINNEST) return null
  // The root lets the edges of the finger's dim ends count beside those of its bright joints.
  const roots = blurred(tools, { ...picture, data: picture.data.map((level) => Math.sqrt(level + PEDESTAL)) }, 2, 1)
  const upright = own(cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(1, THINNEST)))
  const opened = through(tools, roots, (from, to) => cv.morphologyEx(from, to, cv.MORPH_OPEN, upright))
  const steps = derivative(tools, opened, 0, 1)
  const inside = brightRow(opened)
  const worths = { ...steps, data: steps.data.map(worthOf) }
  const [upper, lower] = [bestPath(worths, 1, 0, inside), bestPath(worths, -1, inside, height - 1)]

  const columns = [...upper.keys()]
  const weakerStep = columns.map((x) =>
    Math.min(steps.data[upper[x]! * width + x]!, -steps.data[lower[x]! * width + x]!),
  )
  const widths = columns.map((x) => lower[x]! - upper[x]!)
  const [strength, usualWidth] = [median(weakerStep), median(widths)]
  const shown = columns.filter(
    (x) => weakerStep[x]! >= MIN_SHARE_OF_STEP * strength && widths[x]! >= NARROWEST * usualWidth,
  )
  if (strength < MIN_STRENGTH || shown.length < MIN_LENGTH * width) return null
  if (usualWidth < MIN_WIDTH * width || usualWidth > MAX_WIDTH * width) return null

  const lineOf = (rowAt: (x: number) => number): ReturnType<typeof lineThrough> => lineThrough(shown, shown.map(rowAt))
  const centre = lineOf((x) => (upper[x]! + lower[x]!) / 2)
  const angle = Math.atan(centre.slope)
  const crookedness = Math.max(lineOf((x) => upper[x]!).scatter, lineOf((x) => lower[x]!).scatter) / usualWidth
  if (Math.abs(angle) > MAX_ANGLE || crookedness > MAX_CROOKEDNESS) return null

  const detail = derivative(tools, roots, 0, 1).data
  const within = planeOf(shown.length, 9, (at, tenth) => {
    const x = shown[at]!
    return Math.abs(detail[Math.round(upper[x]! + (widths[x]! * (tenth + 1)) / 10) * width + x]!)
  })
  if (strength < MIN_CLARITY * median(within.data)) return null

  const [first, last] = [shown[0]!, shown.at(-1)!]
  // Beyond its ends, a path follows nothing, so the edge is carried on along the centre line.
  const smooth = (path: Float32Array): Float32Array => {
    const offsets = planeOf(width, 1, (x) => {
      const nearest = Math.min(last, Math.max(first, x))
      return path[nearest]! - centre.at(nearest)
    })
    return blurred(tools, offsets, 6).data.map((offset, x) => offset + centre.at(x))
  }
  const middle = centre.at((width - 1) / 2)
  return { picture, upper: smooth(upper), lower: smooth(lower), first, last, middle, angle, strength }
}

/** The finger may lie or stand. Which way its tip points is not told. */
export function findFinger(tools: Tools, picture: Plane): Finger | null {
  const turned = through(tools, picture, (from, to) => tools.cv.rotate(from, to, tools.cv.ROTATE_90_CLOCKWISE))
  const clearest = (worthOf: (step: number) => number): Finger | null => {
    const [lying, standing] = [lyingFinger(tools, picture, worthOf), lyingFinger(tools, turned, worthOf)]
    return (standing?.strength ?? 0) > (lying?.strength ?? 0) ? standing : lying
  }
  // A lamp's glare can draw a path off the finger. With steps levelled off, the detour costs more than it gains.
  return clearest((step) => step) ?? clearest((step) => step / (1 + Math.abs(step)))
}
