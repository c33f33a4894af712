// Gaussian mixtures in three dimensions with full covariances, fitted by the EM of Dempster, Laird and Rubin. The
// steps and the stopping rule are those of scikit-learn's GaussianMixture.

export interface Component {
  weight: number
  mean: number[]
  /** Three by three, row by row. */
  covariance: number[]
}

export interface MixtureFit {
  components: Component[]
  iterations: number
  converged: boolean
  /** Of a point, on average, before the last step. */
  logLikelihood: number
}

export interface MixtureOptions {
  /** Added to each variance, so that points of one colour cannot make a component collapse. */
  floor: number
  /** EM stops when the mean log-likelihood changes by less. */
  tolerance: number
  maxIterations: number
}

/** Keeps a component that has lost all its points from dividing by zero. */
const LEAST_MASS = 10 * Number.EPSILON
const LOG_TWO_PI = Math.log(2 * Math.PI)

/** Writes the log of the component's weighted density at each point, through its Cholesky factor. */
function logDensities({ weight, mean, covariance }: Component, points: Float64Array, into: Float64Array): void {
  const [meanX, meanY, meanZ] = mean as [number, number, number]
  const xx = Math.sqrt(covariance[0]!)
  const [yx, zx] = [covariance[3]! / xx, covariance[6]! / xx]
  const yy = Math.sqrt(covariance[4]! - yx * yx)
  const zy = (covariance[7]! - zx * yx) / yy
  const zz = Math.sqrt(covariance[8]! - zx * zx - zy * zy)
  const constant = Math.log(weight) - 1.5 * LOG_TWO_PI - Math.log(xx * yy * zz)
  for (let at = 0; at < into.length; at++) {
    const x = (points[3 * at]! - meanX) / xx
    const y = (points[3 * at + 1]! - meanY - yx * x) / yy
    const z = (points[3 * at + 2]! - meanZ - zx * x - zy * y) / zz
    into[at] = constant - (x * x + y * y + z * z) / 2
  }
}

/** The log-likelihood of each point, and each component's share in it. `points` holds three numbers for each. */
export function expectation(
  components: Component[],
  points: Float64Array,
): { logLikelihoods: Float64Array; shares: Float64Array[] } {
  const logLikelihoods = new Float64Array(points.length / 3)
  const shares = components.map(() => new Float64Array(logLikelihoods.length))
  components.forEach((component, at) => logDensities(component, points, shares[at]!))
  for (let at = 0; at < logLikelihoods.length; at++) {
    let [most, sum] = [-Infinity, 0]
    for (const share of shares) most = Math.max(most, share[at]!)
    for (const share of shares) sum += share[at] = Math.exp(share[at]! - most)
    for (const share of shares) share[at]! /= sum
    logLikelihoods[at] = most + Math.log(sum)
  }
  return { logLikelihoods, shares }
}

/** The component that best describes the points, each of which counts by its share. */
export function componentOf(points: Float64Array, shares: Float64Array, floor: number): Component {
  let [mass, sumX, sumY, sumZ] = [LEAST_MASS, 0, 0, 0]
  for (let at = 0; at < shares.length; at++) {
    mass += shares[at]!
    sumX += shares[at]! * points[3 * at]!
    sumY += shares[at]! * points[3 * at + 1]!
    sumZ += shares[at]! * points[3 * at + 2]!
  }
  const [meanX, meanY, meanZ] = [sumX / mass, sumY / mass, sumZ / mass]
  let [xx, xy, xz, yy, yz, zz] = [0, 0, 0, 0, 0, 0]
  for (let at = 0; at < shares.length; at++) {
    const share = shares[at]! / mass
    const x = points[3 * at]! - meanX
    const y = points[3 * at + 1]! - meanY
    const z = points[3 * at + 2]! - meanZ
    xx += share * x * x
    xy += share * x * y
    xz += share * x * z
    yy += share * y * y
    yz += share * y * z
    zz += share * z * z
  }
  const covariance = [xx + floor, xy, xz, xy, yy + floor, yz, xz, yz, zz + floor]
  return { weight: mass / shares.length, mean: [meanX, meanY, meanZ], covariance }
}

export function fitMixture(points: Float64Array, start: Component[], options: MixtureOptions): MixtureFit {
  const fit: MixtureFit = { components: start, iterations: 0, converged: false, logLikelihood: -Infinity }
  while (!fit.converged && fit.iterations < options.maxIterations) {
    const { logLikelihoods, shares } = expectation(fit.components, points)
    const logLikelihood = logLikelihoods.reduce((sum, value) => sum + value, 0) / logLikelihoods.length
    fit.components = shares.map((share) => componentOf(points, share, options.floor))
    fit.converged = Math.abs(logLikelihood - fit.logLikelihood) < options.tolerance
    fit.logLikelihood = logLikelihood
    fit.iterations++
  }
  return fit
}
