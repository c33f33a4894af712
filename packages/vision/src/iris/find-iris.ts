import { distance } from './eye-frame.ts'
import type { EyePicture } from './eye-picture.ts'
import { houghCircles, type Rim, type ScoredCircle, sharpened } from './hough-circles.ts'
import type { Circle } from './iris-result.ts'
import { BESIDE, whiteBeside } from './sclera.ts'
import { DARK, levelOf, mirrored, pixelsOf, type Sector } from './sector.ts'

const MOST_CANDIDATES = 60
const LEAST_OVERLAP = 0.2
/** With this overlap, white on one side is enough, as in an eye that looks aside. */
const SURE_OVERLAP = 0.4
/** In radii, from the centre to the picture's border. */
const LEAST_MARGIN = 0.8
const PUPIL: Sector = { reach: [0, 0.3], degrees: [0, 360] }
/** Against the lighter side. */
const LIGHTEST_PUPIL = 0.4

function looksLikeIris(picture: EyePicture, circle: ScoredCircle): boolean {
  const { x, y, radius, overlap } = circle
  if (overlap < LEAST_OVERLAP) return false
  if (Math.min(x, y, picture.width - x, picture.height - y) < LEAST_MARGIN * radius) return false
  const level = (sector: Sector, share?: number): number =>
    levelOf(picture.grey, pixelsOf(picture, circle, sector), share) + DARK
  // The darkest quarter, since a highlight often lies on the pupil.
  const pupil = level(PUPIL, 0.25)
  if (![BESIDE, mirrored(BESIDE)].some((side) => pupil < LIGHTEST_PUPIL * level(side))) return false
  const white = whiteBeside(picture, circle)
  return white.one && (white.both || overlap >= SURE_OVERLAP)
}

/** A short rim is steep by chance more often than a long one. */
const strength = ({ steepness, radius }: Circle & Rim): number => steepness * Math.sqrt(radius)

/** Whether `inner` could be the pupil of `outer`. */
const rings = (outer: Circle & Rim, inner: Circle): boolean =>
  outer.overlap >= SURE_OVERLAP && inner.radius < 0.7 * outer.radius && distance(outer, inner) < 0.2 * outer.radius

/** `least` and `most` bound the radius, in pixels of the picture. */
export function findIris(picture: EyePicture, least: number, most: number): ScoredCircle | null {
  const widest = Math.min(most, picture.width / 2)
  const irises = houghCircles(picture, least, widest)
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, MOST_CANDIDATES)
    .map((circle) => sharpened(picture, circle, least, widest))
    .filter((circle) => looksLikeIris(picture, circle))
    .sort((a, b) => strength(b) - strength(a))
  const [best] = irises
  // In a light eye the pupil has the steeper rim.
  return best ? (irises.find((outer) => rings(outer, best)) ?? best) : null
}
