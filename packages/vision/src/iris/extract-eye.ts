import { middleOf } from '../photo/outline.ts'
import { showsLashLine } from './closed-eye.ts'
import { distance, type EyeSearch, frameShowing, inPhoto, inPicture, type Size } from './eye-frame.ts'
import { readEyePicture } from './eye-picture.ts'
import { findIris } from './find-iris.ts'
import { irisPixels } from './iris-pixels.ts'
import type { Eye, EyeEdit, EyeFailure } from './iris-result.ts'
import { scleraColour } from './sclera.ts'

/** In pixels of the original. A smaller iris is mostly blended with its pupil and the white around it. */
const LEAST_RADIUS = 5
const LEAST_PIXELS = 20

/** Throws UnreadablePhoto. */
export async function extractEye(
  photo: Uint8Array | string,
  size: Size,
  search: EyeSearch,
  edit: EyeEdit = {},
): Promise<Eye> {
  const [{ side, radii }, frame] = [search, frameShowing(edit, search.frame, size)]
  const edited = Boolean(edit.circle ?? edit.region)
  const failed = (failure: EyeFailure, reason: string): Eye => ({ side, frame, failure, reason })
  const tooSmall = failed('TOO_SMALL', `The iris is under ${2 * LEAST_RADIUS} pixels wide.`)
  if (!edited && radii[1] < LEAST_RADIUS) return tooSmall

  const picture = await readEyePicture(photo, frame)
  const zoom = picture.width / frame.width
  const found = edit.circle ? null : findIris(picture, zoom * radii[0], zoom * radii[1])
  const guess = found && inPhoto(found, frame, picture)
  // A region elsewhere says that the circle is wrong, and the white must not be taken from beside it.
  const refuted = guess && edit.region && distance(guess, middleOf(edit.region)) > guess.radius
  const circle = edit.circle ?? (refuted ? null : guess)
  if (!edited) {
    if (!circle && showsLashLine(picture)) return failed('CLOSED', 'No iris was found, and the eye looks closed.')
    if (!circle) return failed('NO_IRIS', 'No iris with the white of an eye beside it was found.')
    if (circle.radius < LEAST_RADIUS) return tooSmall
  }

  // Through the reported circle, so that the stage pictures, which start from it, have the very same pixels.
  const inForce = inPicture({ circle, region: edit.region }, frame, picture)
  const { iris, kept, sample } = irisPixels(picture, inForce)
  if (kept.length < LEAST_PIXELS * Math.max(1, zoom ** 2)) {
    return failed('TOO_SMALL', `Fewer than ${LEAST_PIXELS} pixels of the iris are left.`)
  }
  return {
    side,
    frame,
    failure: null,
    circle,
    overlap: found && !edited ? found.overlap : null,
    pixels: Uint8Array.from(sample.flatMap((at) => [...picture.data.subarray(3 * at, 3 * at + 3)])),
    reflections: 1 - kept.length / iris.length,
    sclera: inForce.circle ? scleraColour(picture, inForce.circle) : null,
  }
}
