import { srgbToLab } from '@tonemark/core'
import type { Landmarks } from '../face/find-faces.ts'
import { faceOutline } from './masks.ts'
import { clippedShare, meanColour, shareOf } from '../photo/mean-colour.ts'
import { type Outline, pixelsIn, rectangle } from '../photo/outline.ts'
import type { Raster } from '../photo/raster.ts'

/** Its L*, or why it cannot stand for the exposure. */
export type Backdrop = { background: number; noBackground: null } | { background: null; noBackground: string }

/** Where the strips begin and end, in face widths from the side of the face. Hair and ears lie nearer. */
const [NEAR, FAR] = [0.45, 0.85]
/** In a tight crop, a strip is this share of the photo's width at its edge. */
const EDGE = 0.04
const MIN_PIXELS = 200
/** C*, which leaves room for a grey wall under an imperfect white balance. */
const MAX_CHROMA = 10
/** Even: this share of the pixels is within this many 8-bit steps of the mean, which is about 6 in L*. */
const [EVEN_SHARE, EVEN_STEPS] = [0.75, 16]
const MAX_CLIPPED = 0.25
/** Below it, L* no longer follows the cube root of the light, on which the correction rests. */
const MIN_LIGHTNESS = 8

/** On each side of the head, from the top of the forehead to the middle of the face: above the shoulders. */
export function backdropStrips(face: Landmarks, { width }: Raster): Outline[] {
  const outline = faceOutline(face)
  const [xs, ys] = [outline.map(({ x }) => x), outline.map(({ y }) => y)]
  const [left, right, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys)]
  const bottom = (top + Math.max(...ys)) / 2
  const span = right - left
  const leftEnd = Math.max(left - NEAR * span, EDGE * width)
  const rightStart = Math.min(right + NEAR * span, (1 - EDGE) * width)
  return [
    ...(leftEnd < left - 0.1 * span ? [rectangle(left - FAR * span, top, leftEnd, bottom)] : []),
    ...(rightStart > right + 0.1 * span ? [rectangle(rightStart, top, right + FAR * span, bottom)] : []),
  ]
}

export const noBackdrop = (noBackground: string): Backdrop => ({ background: null, noBackground })

export function measureBackdrop(raster: Raster, strips: Outline[]): Backdrop {
  const pixels = pixelsIn(raster, strips)
  if (pixels.length < 3 * MIN_PIXELS) return noBackdrop('Too little backdrop shows beside the head.')
  const rgb = meanColour(pixels)?.rgb
  const isNear = (r: number, g: number, b: number): boolean =>
    Math.max(Math.abs(r - rgb![0]), Math.abs(g - rgb![1]), Math.abs(b - rgb![2])) <= EVEN_STEPS
  if (!rgb || shareOf(pixels, isNear) < EVEN_SHARE) return noBackdrop('The backdrop is not even.')
  const { l, a, b } = srgbToLab(rgb)
  if (Math.hypot(a, b) > MAX_CHROMA) return noBackdrop('The backdrop is not grey.')
  if (l < MIN_LIGHTNESS || clippedShare(pixels) > MAX_CLIPPED) {
    return noBackdrop('The backdrop is clipped to white or black, so it does not show the exposure.')
  }
  return { background: l, noBackground: null }
}
