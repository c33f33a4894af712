// An image's pull on a group is, to first order, what the group's value gains if it joins and loses if it leaves: its
// distance from the value, over the size of its class in the group.
import { additive, type Metric, METRICS } from '../metrics.ts'
import type { Outcomes } from '../outcomes.ts'
import { scoreRanks } from './running-value.ts'
import { HIGH, LOW, OWN, type Sides } from './two-groups.ts'

export interface Pulls {
  /** The true class, where the metric takes the classes apart. Otherwise 0. */
  classOf(image: number): number
  groups: GroupPulls[]
}

export interface GroupPulls {
  /** Images in each class. */
  sizes: Float64Array
  pull(image: number): number
  /** How far the value may rise beyond the pull, if the image joins (1) or leaves (-1). Only ECE has such kinks. */
  kink?(image: number, sign: number): number
}

type PullsOn = (members: Int32Array, sizes: Float64Array) => Omit<GroupPulls, 'sizes'>

function sumOver(
  members: Int32Array,
  cellOf: (image: number) => number,
  amounts: ArrayLike<number>,
  cells: number,
): Float64Array {
  const totals = new Float64Array(cells)
  for (const image of members) totals[cellOf(image)]! += amounts[image]!
  return totals
}

function onMeans(outcomes: Outcomes, metric: Exclude<Metric, 'AUC'>, classOf: Pulls['classOf']): PullsOn {
  const { amounts } = additive(outcomes, metric)
  const needs: number[] = METRICS[metric].needs
  const shares = [0, 1].map((own) => (needs.length === 0 ? 1 : Number(needs.includes(own)) / needs.length))
  return (members, sizes) => {
    const totals = sumOver(members, classOf, amounts, 2)
    return {
      pull(image) {
        const own = classOf(image)
        return shares[own] ? (shares[own] * (amounts[image]! - totals[own]! / sizes[own]!)) / sizes[own]! : 0
      },
    }
  }
}

function onCalibrationError(outcomes: Outcomes): PullsOn {
  const { cells, cellOf, amounts } = additive(outcomes, 'ECE')
  return (members) => {
    const totals = sumOver(members, (image) => cellOf[image]!, amounts, cells)
    const error = totals.reduce((sum, total) => sum + Math.abs(total), 0) / members.length
    const along = (image: number): number => Math.sign(totals[cellOf[image]!]!) * amounts[image]!
    return {
      pull: (image) => (along(image) - error) / members.length,
      kink: (image, sign) => (Math.abs(amounts[image]!) - sign * along(image)) / members.length,
    }
  }
}

/** An image's placement is the share of the group's other class with which it makes a pair in the right order. */
function onAuc({ score, truth }: Outcomes): PullsOn {
  const { rankOf, ranks } = scoreRanks(score!)
  return (members, sizes) => {
    // At `rank * 2 + class`.
    const upTo = new Int32Array(2 * ranks + 2)
    for (const image of members) upTo[2 * rankOf[image]! + truth[image]!]!++
    for (let at = 2; at < upTo.length; at++) upTo[at]! += upTo[at - 2]!
    function placement(image: number): number {
      const other = 1 - truth[image]!
      const at = 2 * rankOf[image]! + other
      const below = (upTo[at]! + upTo[at - 2]!) / 2 / sizes[other]!
      return other ? 1 - below : below
    }
    const auc = members.reduce((sum, image) => sum + placement(image), 0) / members.length
    return { pull: (image) => (placement(image) - auc) / sizes[truth[image]!]! }
  }
}

/** On the highest group and on the lowest, under the source's own labels. */
export function pullsOf(sides: Sides, metric: Metric): Pulls {
  const { outcomes, groupOf } = sides.relabelling.sample
  const byClass = METRICS[metric].needs.length > 0
  const classOf = (image: number): number => (byClass ? outcomes.truth[image]! : 0)
  const on =
    metric === 'AUC'
      ? onAuc(outcomes)
      : metric === 'ECE'
        ? onCalibrationError(outcomes)
        : onMeans(outcomes, metric, classOf)
  const images = groupOf.map((_, image) => image)
  const groups = [HIGH, LOW].map((side) => {
    const members = images.filter((image) => sides.of(image, OWN) === side)
    const sizes = new Float64Array(2)
    for (const image of members) sizes[classOf(image)]!++
    return { sizes, ...on(members, sizes) }
  })
  return { classOf, groups }
}
