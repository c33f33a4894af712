import type { Metric } from '../metrics.ts'
import { ownExtremes, type Relabelling } from './relabelling.ts'
import { runningValues } from './running-value.ts'
import { Sides, trialSteps, TwoGroups } from './two-groups.ts'

/**
 * What each label's uncertainty adds to the variance of the signed difference: the variance, over its probabilities,
 * of the change that it makes while all other labels stay. A label that would leave a group without a value counts as
 * erasing the gap. A subject's figure goes to its first image. All 0 where there is no gap.
 *
 * Rating only the top images again biases the uncorrected gap, and can give a fair model one. `blindInfluence` does not.
 */
export function influence(relabelling: Relabelling, probabilities: Float32Array, metric: Metric): Float64Array {
  const { label, categories, bySubject } = relabelling
  const variances = new Float64Array(label.length)
  const extremes = ownExtremes(relabelling, metric)
  if (!extremes) return variances
  const sides = new Sides(relabelling, extremes)
  const groups = new TwoGroups(sides, runningValues(relabelling.sample.outcomes, metric))
  const changeTo = new Float64Array(3)

  function change(unit: number, category: number): number {
    if (!sides.changes(unit, category)) return 0
    const before = groups.difference()
    return (groups.differenceIf(unit, category) || 0) - before
  }

  for (let unit = 0; unit < sides.unitCount; unit++) {
    const image = sides.firstImage(unit)
    changeTo.fill(NaN)
    // West's weighted update, which gives exactly 0 where every likely category makes the same change.
    let total = 0
    let mean = 0
    let squares = 0
    for (let category = 0; category < categories; category++) {
      const probability = probabilities[image * categories + category]!
      if (probability === 0) continue
      const side = sides.of(image, category)
      // A subject's other images may go to other sides than its first.
      if (bySubject || Number.isNaN(changeTo[side])) changeTo[side] = change(unit, category)
      const distance = changeTo[side]! - mean
      const share = probability / (total + probability)
      squares += total * share * distance * distance
      mean += share * distance
      total += probability
    }
    if (total > 0) variances[image] = squares / total
  }
  return variances
}

export function influenceSteps({ label, categories, bySubject }: Relabelling, metric: Metric): number {
  return label.length * (bySubject ? categories : 3) * trialSteps(metric)
}
