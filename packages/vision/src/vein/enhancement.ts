// The three steps that bring the veins out. Lengths are in pixels of the region.
import { blurred, type Plane, planeOf, through, toMat, type Tools } from './plane.ts'

const EMPHASIS = { sigma: 10, offset: 0.1 }
const GABOR = { sigma: 3, wavelength: 18 }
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

/** Carried on beyond its border with the slope that it has there. A mirror would fold shading into a false vein. */
function extended(tools: Tools, plane: Plane, border: number): Plane {
  const { data, width, height } = plane
  const quiet = blurred(tools, plane, 1.5).data
  return planeOf(width + 2 * border, height + 2 * border, (column, row) => {
    const x = Math.min(width - 1, Math.max(0, column - border))
    const y = Math.min(height - 1, Math.max(0, row - border))
    const mirrored = data[(2 * y + border - row) * width + 2 * x + border - column]!
    return x === column - border && y === row - border ? mirrored : 2 * quiet[y * width + x]! - mirrored
  })
}

/** Zhao et al., "A new approach to hand vein image enhancement": a high-pass filter, here Gaussian, plus an offset. */
export function emphasised(tools: Tools, plane: Plane): Plane {
  const { data, width, height } = plane
  const border = 3 * EMPHASIS.sigma
  const low = blurred(tools, extended(tools, plane, border), EMPHASIS.sigma)
  const lowAt = (x: number, y: number): number => low.data[(y + border) * low.width + x + border]!
  return standardised(planeOf(width, height, (x, y) => (1 + EMPHASIS.offset) * data[y * width + x]! - lowAt(x, y)))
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
