// Field's log-Gabor filter: a Gaussian in the logarithm of frequency, times one in direction. It passes one half of the
// spectrum, so its response is complex, and the magnitude is the strength of the lines that run one way.
import { type Plane, planeOf, toMat, type Tools } from './plane.ts'

/** The radial Gaussian's width as a ratio of frequencies: about two octaves. */
const RADIAL_RATIO = 0.55
/** The angle between two filters, in the angular Gaussian's standard deviations. */
const SPACING = 1.3
/** The transform wraps around, so the plane is first mirrored outwards by this many pixels or more. */
const BORDER = 12

/** Filter `k` passes waves that travel at `k / directions` of a half turn, clockwise from the rows. */
export function logGaborMagnitudes(tools: Tools, plane: Plane, wavelength: number, directions: number): Plane[] {
  const { cv, own } = tools
  const width = cv.getOptimalDFTSize(plane.width + 2 * BORDER)
  const height = cv.getOptimalDFTSize(plane.height + 2 * BORDER)
  const [padded, spectrum, response] = [own(new cv.Mat()), own(new cv.Mat()), own(new cv.Mat())]
  const [below, right] = [height - plane.height - BORDER, width - plane.width - BORDER]
  cv.copyMakeBorder(toMat(tools, plane), padded, BORDER, below, BORDER, right, cv.BORDER_REFLECT_101)
  cv.dft(padded, spectrum, cv.DFT_COMPLEX_OUTPUT)

  const frequency = (index: number, size: number): number => (2 * index < size ? index : index - size) / size
  const bearings = planeOf(width, height, (x, y) => Math.atan2(frequency(y, height), frequency(x, width))).data
  const radial = planeOf(width, height, (x, y) => {
    const ratio = wavelength * Math.sqrt(frequency(x, width) ** 2 + frequency(y, height) ** 2)
    return Math.exp(-((Math.log(ratio) / Math.log(RADIAL_RATIO)) ** 2) / 2)
  }).data

  const filtered = own(new cv.Mat(height, width, cv.CV_32FC2))
  return Array.from({ length: directions }, (_, direction) => {
    const [from, to] = [spectrum.data32F, filtered.data32F]
    for (let at = 0; at < radial.length; at++) {
      const turn = Math.abs(bearings[at]! - (direction * Math.PI) / directions)
      const deviations = (Math.min(turn, 2 * Math.PI - turn) * directions * SPACING) / Math.PI
      const gain = radial[at]! * Math.exp(-(deviations ** 2) / 2)
      to[2 * at] = gain * from[2 * at]!
      to[2 * at + 1] = gain * from[2 * at + 1]!
    }
    cv.dft(filtered, response, cv.DFT_INVERSE + cv.DFT_SCALE)
    const parts = response.data32F
    return planeOf(plane.width, plane.height, (x, y) => {
      const at = 2 * ((y + BORDER) * width + x + BORDER)
      return Math.sqrt(parts[at]! ** 2 + parts[at + 1]! ** 2)
    })
  })
}
