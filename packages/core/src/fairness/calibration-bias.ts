// ECE adds up absolute errors, so noise raises it, and most in a small group. A bootstrap does not see that: without an
// allowance, a group of 40 beside one of 500 seems to differ in a quarter of the audits of a calibrated model.
import type { Difference } from './gap.ts'
import { additive, type Metric } from './metrics.ts'
import type { AuditSample } from './sample.ts'

/** The mean of |Z| for a standard normal Z. */
const MEAN_DISTANCE = Math.sqrt(2 / Math.PI)

/**
 * The most that noise adds to each group's ECE on average. As |error + noise| ≤ |error| + |noise| in each bin, that is
 * the ECE of the noise alone, whose variance is taken over subjects.
 */
function calibrationBias({ outcomes, subjects, groupOf, compared }: AuditSample): Float64Array {
  const { cells, cellOf, amounts } = additive(outcomes, 'ECE')
  const { starts, images } = subjects
  const sizes = new Float64Array(compared.length)
  const [totals, squares] = [new Float64Array(sizes.length * cells), new Float64Array(sizes.length * cells)]
  const counts = new Float64Array(totals.length)
  const cellAt = (image: number): number => groupOf[image]! * cells + cellOf[image]!
  for (const image of images) {
    if (groupOf[image]! < 0) continue
    sizes[groupOf[image]!]!++
    counts[cellAt(image)]!++
    totals[cellAt(image)]! += amounts[image]!
  }

  const own = new Float64Array(totals.length)
  for (let subject = 1; subject < starts.length; subject++) {
    for (const pass of ['add', 'square']) {
      for (let at = starts[subject - 1]!; at < starts[subject]!; at++) {
        const image = images[at]!
        if (groupOf[image]! < 0) continue
        const cell = cellAt(image)
        if (pass === 'add') own[cell]! += amounts[image]! - totals[cell]! / counts[cell]!
        else {
          squares[cell]! += own[cell]! ** 2
          own[cell] = 0
        }
      }
    }
  }
  return sizes.map((size, group) => {
    const bins = squares.subarray(group * cells, (group + 1) * cells)
    return (MEAN_DISTANCE * bins.reduce((sum, variance) => sum + Math.sqrt(variance), 0)) / size
  })
}

/** The most by which each group's value is too high on average. Only ECE has a bias. */
export const biasOf = (sample: AuditSample, metric: Metric): Float64Array =>
  metric === 'ECE' ? calibrationBias(sample) : new Float64Array(sample.compared.length)

/** Widens the intervals for values that may each be too high by up to their `bias`. */
export const allowingFor = (bias: Float64Array, differences: Difference[]): Difference[] =>
  differences.map((pair) => ({ ...pair, low: pair.low - bias[pair.a]!, high: pair.high + bias[pair.b]! }))
