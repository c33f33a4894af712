// The three steps that bring the veins out. Lengths are in pixels of the region.
import { blurred, type Plane, planeOf, through, toMat, type Tools } from './plane.ts'

const EMPHASIS = { sigma: 10, offset: 0.1 }
const GABOR = { sigma: 4, wavelength: 24 }
const CLAHE = { clipLimit: 2, across: 8, down: 3 }
/** The standard deviation, in grey levels, that a filtered picture is given. */
const CONTRAST = 36

/** About mid-grey, whatever the exposure was. */
function standardised(plane: Plane): Plane {
  const { data } = plane
  const mean = data.reduce((sum, value) => sum + value, 0) / data.length
  const deviation = Math.sqrt(data.reduce((sum, value) => sum + (value - mean) ** 2, 0) / data.length)
  const gain = deviation > 0 ? CONTRAST / deviation : 0
  return { ...plane, data: data.map((value) => 128 + gain * (value - mean)) }
}

/** Zhao et al., "A new approach to hand vein image enhancement": a high-pass filter, here Gaussian, plus an offset. */
export function emphasised(tools: Tools, plane: Plane): Plane {
  const low = blurred(tools, plane, EMPHASIS.sigma).data
  return standardised({ ...plane, data: plane.data.map((value, at) => EMPHASIS.offset * value + value - low[at]!) })
}

/**
 * Zhang and Yang, "Finger-vein image enhancement based on combination of gray-level grouping and circular Gabor
 * filter": a Gaussian times a wave that spreads from its centre, so it passes lines of one width in every direction.
 */
export function circularGabor(tools: Tools, plane: Plane): Plane {
  const { sigma, wavelength } = GABOR
  const reach = Math.ceil(3 * sigma)
  const kernel = planeOf(2 * reach + 1, 2 * reach + 1, (x, y) => {
    const radius = Math.hypot(x - reach, y - reach)
    return Math.exp(-(radius ** 2) / (2 * sigma ** 2)) * Math.cos((2 * Math.PI * radius) / wavelength)
  })
  return standardised(through(tools, plane, (from, to) => tools.cv.filter2D(from, to, -1, toMat(tools, kernel))))
}

/** Zuiderveld, "Contrast limited adaptive histogram equalization". */
export function equalised(tools: Tools, plane: Plane): Plane {
  const { cv, own } = tools
  const clahe = own(new cv.CLAHE(CLAHE.clipLimit, new cv.Size(CLAHE.across, CLAHE.down)))
  return through(tools, plane, (from, to) => {
    from.convertTo(from, cv.CV_8U)
    clahe.apply(from, to)
  })
}
