// After section 3.3 of Howard, Sirotin, Tipton and Vemury, "Reliability and Validity of Image-Based and Self-Reported
// Skin Phenotype Metrics": find the face, mask it, remove outliers, average in sRGB, and convert under D65.
import { type Lab, srgbToLab } from '@tonemark/core'
import { UnreadablePhoto } from '../photo/unreadable-photo.ts'
import { type Backdrop, backdropStrips, measureBackdrop, noBackdrop } from './backdrop.ts'
import { findFaces } from '../face/find-faces.ts'
import { centralCircle, cheeksAndForehead, faceCircle } from './masks.ts'
import { clippedShare, isGreyscale, meanColour } from '../photo/mean-colour.ts'
import { type Outline, pixelsIn, rectangle, scaled } from '../photo/outline.ts'
import { readRaster } from '../photo/raster.ts'

/** Raise it whenever a photo would be measured differently, so that stored results are made again. */
export const SKIN_METHOD_VERSION = 1

export type SkinMask = 'CIRCLE' | 'CHEEKS_AND_FOREHEAD' | 'CLOSE_UP'
export type SkinFailure = 'NO_FACE' | 'SEVERAL_FACES' | 'GREYSCALE' | 'TOO_LITTLE_SKIN' | 'UNREADABLE'

export type MeasuredSkin = Backdrop & {
  failure: null
  lab: Lab
  /** Shares of the mask's pixels: with a channel at 0 or 255, and left after outliers were removed. */
  clipped: number
  kept: number
  /** In pixels of the upright original. */
  outlines: Outline[]
}

export type SkinResult = { version: number } & (MeasuredSkin | { failure: SkinFailure; reason: string })

const MIN_PIXELS = 100
const FACE_MASKS = { CIRCLE: faceCircle, CHEEKS_AND_FOREHEAD: cheeksAndForehead }

const failed = (failure: SkinFailure, reason: string): SkinResult => ({ version: SKIN_METHOD_VERSION, failure, reason })

const tenth = (value: number): number => Math.round(10 * value) / 10

/** `mask` may be a drawn region, in pixels of the upright original. `photo` is a file's content or path. */
export async function measureSkin(photo: Uint8Array | string, mask: SkinMask | Outline): Promise<SkinResult> {
  const raster = await readRaster(photo).catch((error: UnreadablePhoto) => error)
  if (raster instanceof UnreadablePhoto) return failed('UNREADABLE', raster.message)
  if (isGreyscale(pixelsIn(raster, [rectangle(0, 0, raster.width, raster.height)]))) {
    return failed('GREYSCALE', 'The photo is greyscale, so it holds no skin colour.')
  }

  let outlines: Outline[]
  let backdrop = noBackdrop('Without a face to go by, no backdrop is looked for.')
  if (typeof mask !== 'string') outlines = [scaled(mask, 1 / raster.scale)]
  else if (mask === 'CLOSE_UP') outlines = centralCircle(raster)
  else {
    const [face, ...others] = await findFaces(raster)
    if (!face) return failed('NO_FACE', 'No face was found. The close-up mask needs none.')
    if (others.length > 0)
      return failed('SEVERAL_FACES', 'Several faces were found. Under the close-up mask, draw a region on one.')
    outlines = FACE_MASKS[mask](face)
    backdrop = measureBackdrop(raster, backdropStrips(face, raster))
  }

  const pixels = pixelsIn(raster, outlines)
  const mean = pixels.length < 3 * MIN_PIXELS ? null : meanColour(pixels)
  if (!mean)
    return failed('TOO_LITTLE_SKIN', `The mask holds fewer than ${MIN_PIXELS} pixels, or no prevailing colour.`)
  if (isGreyscale(pixels)) return failed('GREYSCALE', 'The pixels in the mask are grey, white or black.')
  return {
    version: SKIN_METHOD_VERSION,
    failure: null,
    lab: srgbToLab(mean.rgb),
    clipped: clippedShare(pixels),
    kept: mean.kept,
    outlines: outlines.map((outline) =>
      scaled(outline, raster.scale).map(({ x, y }) => ({ x: tenth(x), y: tenth(y) })),
    ),
    ...backdrop,
  }
}
