// Miura, Nagasaka and Miyatake, "Extraction of finger-vein patterns using maximum curvature points in image profiles".
// A vein is a dent in a profile that crosses it. Profiles run in four directions, and each dent scores at its point of
// greatest curvature, so that wide and narrow veins alike become thin lines.
import { correlationMatcher } from './correlation.ts'
import { blurred, derivative, median, type Plane, planeOf, through, type Tools } from './plane.ts'

const SIGMA = 3
/** Lines are widened to this many pixels, or those of two captures would miss each other by one. */
const LINE_WIDTH = 3
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
] as const

/** At the centre of each dent, its curvature times its width, summed over the directions. Levels count from 0 to 1. */
export function dentScores(tools: Tools, plane: Plane, sigma: number): Plane {
  const { width, height } = plane
  const smooth = blurred(tools, { ...plane, data: plane.data.map((level) => level / 255) }, sigma)
  const by = (across: number, down: number): Float32Array => derivative(tools, smooth, across, down).data
  const [fx, fy, fxx, fxy, fyy] = [by(1, 0), by(0, 1), by(2, 0), by(1, 1), by(0, 2)]
  const scores = new Float32Array(width * height)
  const isInside = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height

  for (const [stepX, stepY] of DIRECTIONS) {
    const [u, v] = [stepX / Math.hypot(stepX, stepY), stepY / Math.hypot(stepX, stepY)]
    const curvatureAt = (at: number): number => {
      const stretch = 1 + (u * fx[at]! + v * fy[at]!) ** 2
      return (u * u * fxx[at]! + 2 * u * v * fxy[at]! + v * v * fyy[at]!) / (stretch * Math.sqrt(stretch))
    }
    const followProfile = (x: number, y: number): void => {
      for (let run = 0, deepest = 0, centre = 0; run > 0 || isInside(x, y); x += stepX, y += stepY) {
        const curvature = isInside(x, y) ? curvatureAt(y * width + x) : 0
        if (curvature > deepest) [deepest, centre] = [curvature, y * width + x]
        if (curvature > 0) run++
        else {
          scores[centre]! += deepest * run
          run = deepest = 0
        }
      }
    }
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (!isInside(x - stepX, y - stepY)) followProfile(x, y)
    }
  }
  return { data: scores, width, height }
}

/** A pixel keeps a score only with one on both sides of it, within two pixels: gaps close and specks go. */
function connected({ data, width, height }: Plane): Plane {
  const at = (x: number, y: number): number => (x >= 0 && x < width && y >= 0 && y < height ? data[y * width + x]! : 0)
  const beside = (x: number, y: number, u: number, v: number): number =>
    Math.max(at(x + u, y + v), at(x + 2 * u, y + 2 * v))
  return planeOf(width, height, (x, y) => {
    let best = 0
    for (const step of DIRECTIONS)
      best = Math.max(best, Math.min(beside(x, y, step[0], step[1]), beside(x, y, -step[0], -step[1])))
    return best
  })
}

/** 1 on the stronger half of the connected centres, and 0 elsewhere. */
export function centreLines(tools: Tools, plane: Plane, sigma: number): Plane {
  const lines = connected(dentScores(tools, plane, sigma))
  const least = median(lines.data.filter((score) => score > 0))
  return { ...lines, data: lines.data.map((score) => Number(score >= least)) }
}

export const maximumCurvature = correlationMatcher((tools, region) => {
  const { cv, own } = tools
  const pen = own(cv.getStructuringElement(cv.MORPH_ELLIPSE, new cv.Size(LINE_WIDTH, LINE_WIDTH)))
  return through(tools, centreLines(tools, region, SIGMA), (from, to) => cv.dilate(from, to, pen))
})
