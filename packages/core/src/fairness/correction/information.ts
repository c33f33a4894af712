// The observed information at the fit: that of the complete data, less what not knowing the classes loses (Louis,
// "Finding the Observed Information Matrix when Using the EM Algorithm"). It is taken in relative changes of the
// parameters, in which a pattern touches only its own rows.
import { choleskySolver, type Solver } from '../../stats/cholesky.ts'
import { addPattern, type JointModel, logsOf, normalise, readPattern } from './joint-model.ts'

/** A change in the sum of a simplex costs this many times more than any other, which holds the sum at 1. */
const STIFFNESS = 1e6
/** A linear step can overshoot 0. */
const SMALLEST_RATIO = 1e-3

export interface Curvature {
  /** Multiplies by the inverse of the information. */
  solve: Solver
  /** For each pattern, the chance of each class. */
  chances: Float64Array
  /** The expected counts, with the pseudo-counts. */
  expected: Float64Array
}

/** Null where the fit is no strict maximum. */
export function curvatureAt(model: JointModel, parameters: Float64Array): Curvature | null {
  const { patterns } = model
  const { starts, rows, times, tally } = patterns
  const [size, width] = [parameters.length, model.classes.length]
  const [logs, expected] = [logsOf(parameters), model.pseudoCounts.slice()]
  const [information, chances] = [new Float64Array(size * size), new Float64Array(tally.counts.length * width)]
  tally.counts.forEach((images, pattern) => {
    const own = chances.subarray(pattern * width, (pattern + 1) * width)
    readPattern(patterns, logs, pattern, own)
    addPattern(patterns, pattern, images, own, expected)
    for (let a = 0; a < width; a++) {
      for (let b = 0; b < width; b++) {
        const covariance = images * own[a]! * (Number(a === b) - own[b]!)
        for (let entry = starts[pattern]!; entry < starts[pattern + 1]!; entry++) {
          const line = (rows[entry]! * width + a) * size + b
          for (let other = starts[pattern]!; other <= entry; other++) {
            information[line + rows[other]! * width]! -= covariance * times[entry]! * times[other]!
          }
        }
      }
    }
  })
  for (const { start, stride, end } of model.simplexes) {
    const stiffness = (STIFFNESS * expected[start]!) / parameters[start]!
    for (let at = start; at < end; at += stride) {
      information[at * size + at]! += expected[at]!
      for (let other = start; other <= at; other += stride) {
        information[at * size + other]! += stiffness * parameters[at]! * parameters[other]!
      }
    }
  }
  const solve = choleskySolver(information, size)
  return solve && { solve, chances, expected }
}

/** The fit to other counts of the patterns, to first order: one step of Newton's method from the fit. */
export function linearRefit(
  model: JointModel,
  parameters: Float64Array,
  { solve, chances }: Curvature,
  counts: Float64Array,
): Float64Array {
  const { patterns } = model
  const [gradient, own] = [new Float64Array(parameters.length), new Float64Array(model.classes.length)]
  for (let pattern = 0; pattern < counts.length; pattern++) {
    const more = counts[pattern]! - patterns.tally.counts[pattern]!
    if (more === 0) continue
    for (let at = 0; at < own.length; at++) own[at] = chances[pattern * own.length + at]!
    addPattern(patterns, pattern, more, own, gradient)
  }
  const moved = solve(gradient).map((change, at) => parameters[at]! * Math.max(1 + change, SMALLEST_RATIO))
  return normalise(model, moved)
}

/** How much of what is known about a parameter comes from the pseudo-counts, from 0 to about 1. */
export function pseudoCountShare({ pseudoCounts }: JointModel, { solve }: Curvature, parameter: number): number {
  const direction = solve(pseudoCounts.map((_, at) => Number(at === parameter)))
  return direction.reduce((sum, change, at) => sum + pseudoCounts[at]! * change ** 2, 0) / direction[parameter]!
}
