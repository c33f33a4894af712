// Ranking by `influence` picks the images that the model gets wrong. Once those alone have better labels, a label's
// noise depends on the outcome, and a fair model can show a gap. This ranking does not look at an image's prediction.
import type { Metric } from '../metrics.ts'
import { pullsOf } from './pulls.ts'
import { ownExtremes, type Relabelling } from './relabelling.ts'
import { ELSEWHERE, HIGH, LOW, Sides, trialSteps } from './two-groups.ts'

const SIDES = [HIGH, LOW, ELSEWHERE]

/** The mean square of the change when an image like this one goes from side to side, at `from * 3 + to`. */
function typicalSquares(sides: Sides, metric: Metric): (image: number) => Float64Array {
  const { classOf, groups } = pullsOf(sides, metric)
  const sums = [new Float64Array(9), new Float64Array(9)]
  const [sizes, effect] = [new Float64Array(2), new Float64Array(3)]
  for (let image = 0; image < sides.relabelling.label.length; image++) {
    effect[HIGH] = groups[HIGH]!.pull(image)
    effect[LOW] = -groups[LOW]!.pull(image)
    const own = sums[classOf(image)]!
    for (const from of SIDES) for (const to of SIDES) own[from * 3 + to]! += (effect[from]! - effect[to]!) ** 2
    sizes[classOf(image)]!++
  }
  const means = sums.map((own, at) => own.map((sum) => sum / sizes[at]!))
  return (image) => means[classOf(image)]!
}

/**
 * The `influence` that a label would have, to first order and on average, if its image's outcome were that of any image
 * of the audit, or of any in its true class where the metric takes the classes apart. A subject's first image gets the
 * sum over its images.
 */
export function blindInfluence(relabelling: Relabelling, probabilities: Float32Array, metric: Metric): Float64Array {
  const { label, categories } = relabelling
  const variances = new Float64Array(label.length)
  const extremes = ownExtremes(relabelling, metric)
  if (!extremes) return variances
  const sides = new Sides(relabelling, extremes)
  const squaresOf = typicalSquares(sides, metric)
  const { starts, images } = sides.units
  const chances = new Float64Array(3)
  for (let unit = 0; unit < sides.unitCount; unit++) {
    const first = sides.firstImage(unit)
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      chances[HIGH] = chances[LOW] = chances[ELSEWHERE] = 0
      for (let category = 0; category < categories; category++) {
        chances[sides.of(images[at]!, category)]! += probabilities[first * categories + category]!
      }
      const total = chances[HIGH]! + chances[LOW]! + chances[ELSEWHERE]!
      if (total === 0) continue
      // A variance is half the mean square of the distance between two draws.
      const squares = squaresOf(images[at]!)
      let sum = 0
      for (const from of SIDES) for (const to of SIDES) sum += chances[from]! * chances[to]! * squares[from * 3 + to]!
      variances[first]! += sum / 2 / total ** 2
    }
  }
  return variances
}

/** It takes about as long as three trials of each image. */
export const blindInfluenceSteps = ({ label }: Relabelling, metric: Metric): number =>
  label.length * 3 * trialSteps(metric)
