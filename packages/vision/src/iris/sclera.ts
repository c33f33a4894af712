// The white of the eye is told from skin by being less red than the lids, which holds under any colour of light.
import type { Srgb } from '@tonemark/core'
import { clippedShare, meanColour } from '../photo/mean-colour.ts'
import type { EyePicture } from './eye-picture.ts'
import type { Circle } from './iris-result.ts'
import { DARK, levelOf, mirrored, pixelsOf, quantile, type Sector } from './sector.ts'

/** Mostly below the centre, since the upper lid hangs lower than the lower lid rises. */
export const BESIDE: Sector = { reach: [1.12, 1.5], degrees: [-5, 30] }
const WHITE: Sector = { reach: [1.15, 1.9], degrees: [-15, 35] }
const BELOW: Sector = { reach: [1.3, 2.2], degrees: [55, 125] }
const ABOVE: Sector = { reach: [1.3, 2.2], degrees: [235, 305] }

/** Logarithms of how much redder the lids are. */
const [TRACE, PLAIN] = [0.03, 0.11]
/** Very dark skin is hardly redder than a yellowish white, but the white is this many times as light. */
const LIGHTER = 1.5
const LEAST_PIXELS = 40
const MOST_CLIPPED = 0.1

const redness = ({ data }: EyePicture, at: number): number =>
  Math.log((data[3 * at]! + DARK) / Math.sqrt((data[3 * at + 1]! + DARK) * (data[3 * at + 2]! + DARK)))

const rednessOf = (picture: EyePicture, pixels: number[], share = 0.5): number =>
  quantile(
    pixels.map((at) => redness(picture, at)),
    share,
  )

const lidsOf = (picture: EyePicture, circle: Circle): number[][] =>
  [BELOW, ABOVE].map((lid) => pixelsOf(picture, circle, lid)).filter((pixels) => pixels.length > 0)

/** Whether the white of an eye is plain on one side of the circle, and whether a trace of it is on both. */
export function whiteBeside(picture: EyePicture, circle: Circle): { one: boolean; both: boolean } {
  const lids = lidsOf(picture, circle)
  const red = rednessOf(picture, lids.flat())
  const level = Math.max(...lids.map((lid) => levelOf(picture.grey, lid)))
  const sides = [BESIDE, mirrored(BESIDE)].map((side) => {
    const pixels = pixelsOf(picture, circle, side)
    return { paler: red - rednessOf(picture, pixels), lighter: levelOf(picture.grey, pixels) >= LIGHTER * level }
  })
  return {
    one: sides.some(({ paler, lighter }) => paler >= (lighter ? TRACE : PLAIN)),
    both: sides.every(({ paler }) => paler >= TRACE),
  }
}

/** The mean of the lighter half of the white, where the lids cast least shadow. */
export function scleraColour(picture: EyePicture, circle: Circle): Srgb | null {
  const { data, grey } = picture
  const beside = [...new Set([WHITE, mirrored(WHITE)].flatMap((side) => pixelsOf(picture, circle, side, 24)))]
  const lids = rednessOf(picture, lidsOf(picture, circle).flat())
  const limit = Math.min(lids - TRACE, (lids + rednessOf(picture, beside, 0.1)) / 2)
  const pale = beside.filter((at) => redness(picture, at) < limit)
  const level = Math.max(levelOf(grey, pale), levelOf(grey, beside, 0.25))
  const white = pale.filter((at) => grey[at]! >= level)
  if (white.length < LEAST_PIXELS) return null
  const colours = Uint8Array.from(white.flatMap((at) => [...data.subarray(3 * at, 3 * at + 3)]))
  return clippedShare(colours) > MOST_CLIPPED ? null : (meanColour(colours)?.rgb ?? null)
}
