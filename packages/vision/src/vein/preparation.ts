// From a capture to the enhanced region that every matcher starts from.
import type { Raster } from '../photo/raster.ts'
import { circularGabor, emphasised, equalised } from './enhancement.ts'
import { type Finger, findFinger } from './find-finger.ts'
import { blurred, median, type Plane, planeOf, resized, type Tools } from './plane.ts'
import { aligned, type Region, regionOf } from './region.ts'
import type { FailedCapture } from './vein-result.ts'

/** Every capture is brought to this length, so that one set of parameters serves all devices. */
const LONGEST_SIDE = 320
/** In grey levels. Below this, the detail at the scale of veins is no more than rounding leaves. */
const MIN_DETAIL = 0.05

const NO_FINGER: FailedCapture = {
  failure: 'NO_FINGER',
  reason: 'No finger was found: it must cross the picture, brighter than its surroundings, with both edges in view.',
}
const NO_VEINS: FailedCapture = {
  failure: 'NO_VEINS',
  reason: 'Nothing shows inside the outline of the finger: the capture is overexposed, or the device was empty.',
}

interface Steps {
  original: Plane
  finger?: Finger
  level?: Finger
  region?: Region
  emphasis?: Plane
  gabor?: Plane
}

/** With a failure, the steps before it. */
export type Preparation = Steps & ({ failed: FailedCapture; enhanced?: undefined } | { failed: null; enhanced: Region })

/** The channels count alike: in near infrared, a colour is only the sensor's tint. */
function greyOf(tools: Tools, { data, width, height }: Raster): Plane {
  const grey = planeOf(width, height, (x, y) => {
    const at = 3 * (y * width + x)
    return (data[at]! + data[at + 1]! + data[at + 2]!) / 3
  })
  const fitted = (side: number): number => Math.max(1, Math.round((side * LONGEST_SIDE) / Math.max(width, height)))
  return resized(tools, grey, fitted(width), fitted(height))
}

function detailIn(tools: Tools, region: Plane): number {
  const coarse = blurred(tools, region, 4).data
  return median(blurred(tools, region, 2).data.map((fine, at) => Math.abs(fine - coarse[at]!)))
}

export function prepareCapture(tools: Tools, capture: Raster): Preparation {
  const original = greyOf(tools, capture)
  const finger = findFinger(tools, original)
  if (!finger) return { original, failed: NO_FINGER }
  const level = aligned(tools, finger)
  const region = regionOf(tools, level)
  if (detailIn(tools, region) < MIN_DETAIL) return { original, finger, level, region, failed: NO_VEINS }
  const emphasis = emphasised(tools, region)
  const gabor = circularGabor(tools, emphasis)
  return {
    original,
    finger,
    level,
    region,
    emphasis,
    gabor,
    enhanced: { ...region, ...equalised(tools, gabor) },
    failed: null,
  }
}
