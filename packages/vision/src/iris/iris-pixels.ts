// Steps f to h of the paper's Figure 1. Extraction and the stage pictures both take their pixels from here.
import { circle as ring, runs } from '../photo/outline.ts'
import type { EyePicture } from './eye-picture.ts'
import type { EyeEdit } from './iris-result.ts'
import { betweenLids } from './lids.ts'
import { levelOf } from './sector.ts'

/** Pixels of the picture, by their numbers in reading order. */
export interface IrisPixels {
  iris: number[]
  /** Without reflections. */
  kept: number[]
  sample: number[]
}

const MOST_PIXELS = 2000
/** In grey levels. */
const REFLECTION = 30
/** The outermost pixels of a disc are blended with the white, and would count as reflections. */
const BLENDED = 1.5

function areaOf(picture: EyePicture, { circle, region }: EyeEdit): number[] {
  const outline = region ?? (circle && ring(circle, Math.max(0, circle.radius - BLENDED)))
  if (!outline) return []
  const seen = region || !circle ? () => true : betweenLids(picture, circle)
  const area: number[] = []
  for (const [row, first, end] of runs(outline, picture.width, picture.height)) {
    for (let x = first; x < end; x++) if (seen({ x: x + 0.5, y: row + 0.5 })) area.push(row * picture.width + x)
  }
  return area
}

/** `edit` is in pixels of the picture. */
export function irisPixels(picture: EyePicture, edit: EyeEdit): IrisPixels {
  const { grey, glare, width } = picture
  const iris = areaOf(picture, edit)
  // A light iris inside its dark rim is filled too, so a reflection must also be lighter than most of the iris.
  const light = levelOf(grey, iris, 0.6) + REFLECTION
  const shines = (at: number): boolean => glare[at]! > REFLECTION && grey[at]! > light
  // Its blurred fringe goes with it.
  const kept = iris.filter((at) => ![at, at - 1, at + 1, at - width, at + width].some(shines))
  const count = Math.min(MOST_PIXELS, kept.length)
  const sample = Array.from({ length: count }, (_, at) => kept[Math.floor(((at + 0.5) * kept.length) / count)]!)
  return { iris, kept, sample }
}
