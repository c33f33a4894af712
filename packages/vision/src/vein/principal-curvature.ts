// Choi et al., "Finger vein extraction using gradient normalization and principal curvature". Gradients are cut to unit
// length, so that faint veins count like strong ones. Across a vein they point apart, which makes the larger eigenvalue
// of their derivative positive.
import { correlationMatcher } from './correlation.ts'
import { blurred, derivative, type Plane, through, type Tools } from './plane.ts'

const SIGMA = 3
/** A gradient below this share of the greatest is noise. */
const MIN_GRADIENT = 0.04

export function largerCurvature(tools: Tools, plane: Plane, sigma: number): Plane {
  const [gx, gy] = [derivative(tools, plane, 1, 0).data, derivative(tools, plane, 0, 1).data]
  const lengths = gx.map((x, at) => Math.sqrt(x ** 2 + gy[at]! ** 2))
  const least = MIN_GRADIENT * lengths.reduce((most, length) => Math.max(most, length))
  const unit = (part: Float32Array): Plane =>
    blurred(tools, { ...plane, data: lengths.map((length, at) => (length > least ? part[at]! / length : 0)) }, sigma)
  const [ux, uy] = [unit(gx), unit(gy)]
  const [xx, xy] = [derivative(tools, ux, 1, 0).data, derivative(tools, ux, 0, 1).data]
  const [yx, yy] = [derivative(tools, uy, 1, 0).data, derivative(tools, uy, 0, 1).data]
  const data = xx.map(
    (_, at) => (xx[at]! + yy[at]! + Math.sqrt((xx[at]! - yy[at]!) ** 2 + (xy[at]! + yx[at]!) ** 2)) / 2,
  )
  return { ...plane, data }
}

export const principalCurvature = correlationMatcher((tools, region) => {
  const { cv } = tools
  return through(tools, largerCurvature(tools, region, SIGMA), (from, to) => {
    // A step from -1 to 1 is the steepest that unit gradients can take. Negative curvatures become 0.
    from.convertTo(from, cv.CV_8U, (255 * SIGMA * Math.sqrt(2 * Math.PI)) / 2)
    cv.threshold(from, to, 0, 1, cv.THRESH_BINARY + cv.THRESH_OTSU)
  })
})
