// Expectation-maximisation with the squared extrapolation (SQUAREM) of Varadhan and Roland, "Simple and Globally
// Convergent Methods for Accelerating the Convergence of Any EM Algorithm".
import { expectation, type JointModel, normalise } from './joint-model.ts'

export interface EmLimits {
  /** The fit has converged when an iteration moves no parameter by more than this. */
  tolerance: number
  maxIterations: number
}

export interface EmFit {
  parameters: Float64Array
  converged: boolean
  iterations: number
}

/** A leap may take a parameter down to this share of its value, and no further, so that it stays a chance. */
const DEEPEST_FALL = 0.1
const LEAP_GROWTH = 4

export function acceleratedEm(model: JointModel, counts: Float64Array, start: Float64Array, limits: EmLimits): EmFit {
  let [parameters, iterations, longestLeap] = [start, 0, LEAP_GROWTH]
  const iterate = (from: Float64Array): { next: Float64Array; objective: number } => {
    const { expected, objective } = expectation(model, from, counts)
    iterations++
    return { next: normalise(model, expected), objective }
  }
  while (iterations < limits.maxIterations) {
    const once = iterate(parameters).next
    const { next: twice, objective } = iterate(once)
    let [moved, speed, bend] = [0, 0, 0]
    for (let at = 0; at < once.length; at++) {
      const [first, second] = [once[at]! - parameters[at]!, twice[at]! - once[at]!]
      moved = Math.max(moved, Math.abs(second))
      speed += first ** 2
      bend += (second - first) ** 2
    }
    if (moved <= limits.tolerance) return { parameters: twice, converged: true, iterations }

    const leap = Math.max(1, Math.min(longestLeap, Math.sqrt(speed / bend)))
    const landing = new Float64Array(once.length)
    for (let at = 0; at < once.length; at++) {
      const [first, second] = [once[at]! - parameters[at]!, twice[at]! - once[at]!]
      const ahead = parameters[at]! + 2 * leap * first + leap ** 2 * (second - first)
      landing[at] = Math.max(ahead, DEEPEST_FALL * twice[at]!)
    }
    const after = iterate(normalise(model, landing))
    const improved = after.objective >= objective
    parameters = improved ? after.next : twice
    if (!improved) longestLeap = Math.max(LEAP_GROWTH, leap / LEAP_GROWTH)
    else if (leap === longestLeap) longestLeap *= LEAP_GROWTH
  }
  return { parameters, converged: false, iterations }
}
