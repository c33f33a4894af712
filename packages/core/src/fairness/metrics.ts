import { aucMeasure, fixedAucMeasure } from './auc.ts'
import { binOf, confidences } from './calibration.ts'
import { areProbabilities, type Outcomes } from './outcomes.ts'

interface MetricFacts {
  /** As it stands within a sentence. */
  words: string
  /** The true classes of which a group needs a case. */
  needs: (0 | 1)[]
  /** A rate is a mean of shares of correct predictions, a rank needs scores, and a loss needs probabilities. */
  kind: 'rate' | 'rank' | 'loss'
}

export const METRICS = {
  AUC: { words: 'AUC', needs: [0, 1], kind: 'rank' },
  ACCURACY: { words: 'accuracy', needs: [], kind: 'rate' },
  BALANCED_ACCURACY: { words: 'balanced accuracy', needs: [0, 1], kind: 'rate' },
  SENSITIVITY: { words: 'sensitivity', needs: [1], kind: 'rate' },
  SPECIFICITY: { words: 'specificity', needs: [0], kind: 'rate' },
  ECE: { words: 'ECE', needs: [], kind: 'loss' },
  BRIER: { words: 'Brier score', needs: [], kind: 'loss' },
} satisfies Record<string, MetricFacts>
export type Metric = keyof typeof METRICS

/** Why these predictions cannot give the metric in any group, or null if they can. */
export function whyNotMeasurable({ score }: Outcomes, metric: Metric): string | null {
  if (!score) return metric === 'ACCURACY' ? null : 'Predicted classes give only accuracy.'
  if (METRICS[metric].kind !== 'loss' || areProbabilities(score)) return null
  return 'Some scores lie outside 0 to 1, so they are not probabilities.'
}

/**
 * Writes each group's value into `values`, or NaN where it has none. Image i counts `weights[i]` times in the group
 * `groupOf[i]`, or nowhere if that is negative.
 */
export type Measure = (groupOf: Int32Array, weights: Int32Array, values: Float64Array) => void

/** Every metric but AUC follows from sums: each image adds 1 to the size of a cell, and an amount to its total. */
export interface Additive {
  cells: number
  cellOf: Uint8Array
  amounts: ArrayLike<number>
  /** Of the group whose cells begin at `first`. */
  value(sizes: Float64Array, totals: Float64Array, first: number): number
}

function calibrationError(outcomes: Outcomes): Additive {
  const { bins, correct } = outcomes
  const confidence = confidences(outcomes)
  return {
    cells: bins,
    cellOf: Uint8Array.from(confidence, (value) => binOf(value, bins)),
    amounts: confidence.map((value, at) => correct[at]! - value),
    value(sizes, totals, first) {
      let [size, error] = [0, 0]
      for (let cell = first; cell < first + bins; cell++) {
        size += sizes[cell]!
        error += Math.abs(totals[cell]!)
      }
      return error / size
    },
  }
}

export function additive(outcomes: Outcomes, metric: Exclude<Metric, 'AUC'>): Additive {
  if (metric === 'ECE') return calibrationError(outcomes)
  const { score, truth, correct } = outcomes
  const classes: number[] = METRICS[metric].needs
  return {
    cells: 2,
    cellOf: truth,
    amounts: metric === 'BRIER' ? score!.map((value, at) => (value - truth[at]!) ** 2) : Float64Array.from(correct),
    value: (sizes, totals, first) =>
      classes.length === 0
        ? (totals[first]! + totals[first + 1]!) / (sizes[first]! + sizes[first + 1]!)
        : classes.reduce((sum, cell) => sum + totals[first + cell]! / sizes[first + cell]!, 0) / classes.length,
  }
}

/** The metric must be measurable. */
export function measurer(outcomes: Outcomes, metric: Metric, groupCount: number): Measure {
  if (metric === 'AUC') return aucMeasure(outcomes, groupCount)
  const { cells, cellOf, amounts, value } = additive(outcomes, metric)
  const sizes = new Float64Array(groupCount * cells)
  const totals = new Float64Array(groupCount * cells)
  return (groupOf, weights, values) => {
    sizes.fill(0)
    totals.fill(0)
    for (let at = 0; at < groupOf.length; at++) {
      if (groupOf[at]! < 0) continue
      const cell = groupOf[at]! * cells + cellOf[at]!
      sizes[cell]! += weights[at]!
      totals[cell]! += weights[at]! * amounts[at]!
    }
    for (let group = 0; group < groupCount; group++) values[group] = value(sizes, totals, group * cells)
  }
}

/** For calls that all pass this `groupOf`, unchanged. */
export const fixedMeasurer = (outcomes: Outcomes, metric: Metric, groupOf: Int32Array, groupCount: number): Measure =>
  metric === 'AUC' ? fixedAucMeasure(outcomes, groupOf, groupCount) : measurer(outcomes, metric, groupCount)

export const unitWeights = (length: number): Int32Array => new Int32Array(length).fill(1)
