// Tables 1 to 5 of "The Impact of Skin Tone Label Granularity on the Performance and Fairness of AI Based Dermatology
// Image Classification Models".
import { extremesOf } from '../fairness/gap.ts'
import { measurer, unitWeights } from '../fairness/metrics.ts'
import { scoredOutcomes } from '../fairness/outcomes.ts'
import { independentTTest, pairedTTest, plainMoments, type TTest } from '../stats/t-test.ts'
import type { Arm, Sizes } from './splits.ts'

export const EXPERIMENT_METRICS = ['AUC', 'BALANCED_ACCURACY', 'ECE'] as const
export type ExperimentMetric = (typeof EXPERIMENT_METRICS)[number]

/** Of one model, on each test group. */
export type RunFigures = Record<ExperimentMetric, number[]>

export interface ArmCell {
  mean: number
  /** Null with one seed. */
  sd: number | null
  /** Of each seed. */
  values: number[]
}

export interface ArmComparison {
  /** The test group. */
  group: number
  arm: number
  baseline: number
  /** The arm's mean less the baseline's. */
  difference: number
  independent: TTest | null
  paired: TTest | null
  corrected: TTest | null
}

export interface MetricTable {
  metric: ExperimentMetric
  /** By arm, then by test group. */
  cells: ArmCell[][]
  /** Between the balanced model's means. */
  balancedGap: number
  /** Between those of each group's own model on that group. */
  perGroupGap: number
  /** Each group's own model against the balanced one, then each merged model against its groups' own. */
  comparisons: ArmComparison[]
}

const THRESHOLD = 0.5

/** The balanced arm, one for each group, and one for each merged group. `metricTable` relies on this order. */
export function armsOf(groupCount: number, merged: number[][]): Arm[] {
  const groups = [...Array(groupCount).keys()]
  const pooled = [...groups.map((group) => [group]), ...merged]
  return [{ groups, balanced: true }, ...pooled.map((own) => ({ groups: own, balanced: false }))]
}

/** `scores` are probabilities. Each group has images of both classes. */
export function runFigures(scores: number[], positive: number[], group: number[], groupCount: number): RunFigures {
  const outcomes = scoredOutcomes(Float64Array.from(scores), Uint8Array.from(positive), THRESHOLD)
  const figures = EXPERIMENT_METRICS.map((metric) => {
    const values = new Float64Array(groupCount)
    measurer(outcomes, metric, groupCount)(Int32Array.from(group), unitWeights(scores.length), values)
    return [metric, [...values]]
  })
  return Object.fromEntries(figures)
}

/** `runs` are by seed, then by arm. */
export function metricTable(runs: RunFigures[][], arms: Arm[], sizes: Sizes, metric: ExperimentMetric): MetricTable {
  const { groups } = arms[0]!
  const cells = arms.map((_, arm) =>
    groups.map((group): ArmCell => {
      const values = runs.map((run) => run[arm]![metric][group]!)
      const { mean, standardDeviation } = plainMoments(values)
      return { mean, sd: values.length > 1 ? standardDeviation : null, values }
    }),
  )
  const gapOf = (armOf: (group: number) => number): number =>
    extremesOf(Float64Array.from(groups, (group) => cells[armOf(group)]![group]!.mean))!.gap
  function compare(group: number, arm: number, baseline: number): ArmComparison {
    const [a, b] = [cells[arm]![group]!, cells[baseline]![group]!]
    return {
      ...{ group, arm, baseline, difference: a.mean - b.mean },
      independent: independentTTest(a.values, b.values),
      paired: pairedTTest(a.values, b.values),
      corrected: pairedTTest(a.values, b.values, sizes.testSize / sizes.trainSize),
    }
  }
  const ownArm = (group: number): number => group + 1
  const comparisons = arms.flatMap((own, arm) =>
    own.balanced ? [] : own.groups.map((group) => compare(group, arm, own.groups.length > 1 ? ownArm(group) : 0)),
  )
  return { metric, cells, balancedGap: gapOf(() => 0), perGroupGap: gapOf(ownArm), comparisons }
}
