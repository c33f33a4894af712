import type { EyePicture } from './eye-picture.ts'
import { edgesUnder, houghCircles, type ScoredCircle, sharpened } from './hough-circles.ts'
import type { Circle } from './iris-result.ts'
import { BESIDE, LEAST_WHITENESS, whiteness } from './sclera.ts'
import { levelOf, mirrored, pixelsOf, type Sector } from './sector.ts'

const PUPIL: Sector = { reach: [0, 0.3], degrees: [0, 360] }
export const STROMA: Sector = { reach: [0.55, 0.9], degrees: [-10, 190] }

export function traits(
  picture: EyePicture,
  circle: Circle,
): Record<'side' | 'wmax' | 'wmin' | 'cmin' | 'cmax' | 'pupil' | 'pabs', number> {
  const level = (sector: Sector, share?: number): number =>
    levelOf(picture.grey, pixelsOf(picture, circle, sector), share) + 10
  const iris = level(STROMA)
  const { left, right } = edgesUnder(picture, circle)
  const white = whiteness(picture, circle)
  const sides = [level(BESIDE) / iris, level(mirrored(BESIDE)) / iris]
  return {
    side: Math.min(left, right),
    wmax: Math.max(...white),
    wmin: Math.min(...white),
    cmin: Math.min(...sides),
    cmax: Math.max(...sides),
    pupil: level(PUPIL, 0.25) / iris,
    pabs: level(PUPIL, 0.25) / iris / Math.max(...sides),
  }
}

function looksLikeIris(picture: EyePicture, circle: Circle): boolean {
  const t = traits(picture, circle)
  return t.side >= 0.1 && t.wmax >= LEAST_WHITENESS && t.cmin > 1.1 && t.pabs < 0.4
}

export function findIris(picture: EyePicture, least: number, most: number): ScoredCircle | null {
  const best = houghCircles(picture, least, most)
    .filter(({ overlap }) => overlap >= 0.2)
    .sort((a, b) => b.overlap - a.overlap)
    .find((circle) => looksLikeIris(picture, circle))
  return best ? sharpened(picture, best) : null
}
