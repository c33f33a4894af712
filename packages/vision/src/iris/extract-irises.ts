// After section 2.1 of Dantcheva, Erdogmus and Dugelay, "On the Reliability of Eye Color Classification as a Soft
// Biometrics Trait".
import { findFaces } from '../face/find-faces.ts'
import { isGreyscale } from '../photo/mean-colour.ts'
import { pixelsIn, rectangle, scaled } from '../photo/outline.ts'
import { readRaster } from '../photo/raster.ts'
import { UnreadablePhoto } from '../photo/unreadable-photo.ts'
import { extractEye } from './extract-eye.ts'
import { eyeOfCloseUp, eyesOfFace } from './eye-frame.ts'
import { wearsGlasses } from './glasses.ts'
import type { EyeEdits, Framing, IrisResult, PhotoFailure } from './iris-result.ts'

/** Raise it whenever a photo would give other pixels, so that stored results are made again. */
export const IRIS_METHOD_VERSION = 1

const version = IRIS_METHOD_VERSION
const failed = (failure: PhotoFailure, reason: string): IrisResult => ({ version, failure, reason })

async function extract(photo: Uint8Array | string, framing: Framing, edits: EyeEdits): Promise<IrisResult> {
  const raster = await readRaster(photo)
  if (isGreyscale(pixelsIn(raster, [rectangle(0, 0, raster.width, raster.height)]))) {
    return failed('GREYSCALE', 'The photo is greyscale, so it holds no iris colour.')
  }
  const size = raster.original
  const faces = framing === 'CLOSE_UP' ? [] : await findFaces(raster)
  if (faces.length > 1) return failed('SEVERAL_FACES', 'Several faces were found. Crop the photo to one.')
  if (!faces[0]) {
    if (framing === 'FACE') return failed('NO_FACE', 'No face was found. A close-up of one eye needs none.')
    const eye = await extractEye(photo, size, eyeOfCloseUp(size), edits.SINGLE)
    return { version, failure: null, framing: 'CLOSE_UP', eyes: [eye], glasses: null }
  }

  const face = scaled(faces[0], raster.scale)
  const [glasses, ...eyes] = await Promise.all([
    wearsGlasses(photo, face, size),
    ...eyesOfFace(face, size).map((search) => extractEye(photo, size, search, edits[search.side])),
  ])
  return { version, failure: null, framing: 'FACE', eyes, glasses }
}

/** `photo` is a file's content or path. An edit also rescues an eye that failed. */
export async function extractIrises(
  photo: Uint8Array | string,
  framing: Framing,
  edits: EyeEdits = {},
): Promise<IrisResult> {
  try {
    return await extract(photo, framing, edits)
  } catch (error) {
    if (error instanceof UnreadablePhoto) return failed('UNREADABLE', error.message)
    throw error
  }
}
