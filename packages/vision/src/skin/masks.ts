// Skin is chosen by geometry alone: the common colour ranges for skin reject the darkest Monk swatches.
import type { Landmarks } from '../face/find-faces.ts'
import { circle, distanceToEdge, middleOf, type Outline } from '../photo/outline.ts'
import type { Raster } from '../photo/raster.ts'

/** Face Mesh's outline of the face, clockwise from the top of the forehead. */
const OVAL = [
  10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377, 152, 148, 176, 149, 150, 136,
  172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109,
]
/** Below the eyes, beside the nose and above where a beard grows. */
const CHEEKS = [
  [117, 118, 101, 36, 205, 187],
  [346, 347, 330, 266, 425, 411],
]
/** Above the brows, and low enough to stay under most hairlines. */
const FOREHEAD = [108, 151, 337, 336, 9, 107]

/** Of the distance from the middle of the face to its outline. The rest is a margin for the landmarks' error. */
const CIRCLE_REACH = 0.8
/** Of the shorter side. A dermatoscope's dark rim lies further out. */
const CLOSE_UP_RADIUS = 0.4

const through = (face: Landmarks, numbers: number[]): Outline => numbers.map((number) => face[number]!)

export const faceOutline = (face: Landmarks): Outline => through(face, OVAL)

/** A circle in the detector's box would take in hair and backdrop, so this one is fitted inside the face's outline. */
export function faceCircle(face: Landmarks): Outline[] {
  const outline = faceOutline(face)
  // The outline's points crowd at the chin, so the middle is that of its top, bottom and two sides.
  const middle = middleOf(through(face, [10, 152, 234, 454]))
  return [circle(middle, CIRCLE_REACH * distanceToEdge(middle, outline))]
}

export const cheeksAndForehead = (face: Landmarks): Outline[] =>
  [...CHEEKS, FOREHEAD].map((numbers) => through(face, numbers))

export const centralCircle = ({ width, height }: Raster): Outline[] => [
  circle({ x: width / 2, y: height / 2 }, CLOSE_UP_RADIUS * Math.min(width, height)),
]
