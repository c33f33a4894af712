// The area under the ROC curve as the Mann-Whitney statistic: the chance that a positive outscores a negative, a tie
// counting half. The scores are sorted once, so each resample or relabelling takes one pass.
import type { Measure } from './metrics.ts'
import type { Outcomes } from './outcomes.ts'

/** Images by rising score, with `runEnds` marking where each run of equal scores ends. */
export function scoreOrder(score: Float64Array): { order: Int32Array; runEnds: Int32Array } {
  const order = Int32Array.from(score.keys()).sort((a, b) => score[a]! - score[b]!)
  const runEnds = order.map((_, at) => at + 1).filter((end) => score[order[end - 1]!] !== score[order[end]!])
  return { order, runEnds }
}

export function aucMeasure({ score, truth }: Outcomes, groupCount: number): Measure {
  const { order, runEnds } = scoreOrder(score!)
  const positive = Uint8Array.from(order, (image) => truth[image]!)
  const [negatives, positives, wins] = [0, 1, 2].map(() => new Float64Array(groupCount)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ]

  /** Each positive in a run wins half against the negatives below it, and half against those up to its end. */
  function addTies(from: number, to: number, groupOf: Int32Array, weights: Int32Array): void {
    for (let pass = 0; pass < 3; pass++) {
      for (let at = from; at < to; at++) {
        const image = order[at]!
        const group = groupOf[image]!
        if (group < 0 || positive[at] === (pass & 1)) continue
        if (pass === 1) negatives[group]! += weights[image]!
        else {
          wins[group]! += (weights[image]! * negatives[group]!) / 2
          positives[group]! += weights[image]! / 2
        }
      }
    }
  }

  return (groupOf, weights, values) => {
    for (const totals of [negatives, positives, wins]) totals.fill(0)
    for (let run = 0, at = 0; run < runEnds.length; at = runEnds[run++]!) {
      if (runEnds[run]! - at > 1) {
        addTies(at, runEnds[run]!, groupOf, weights)
        continue
      }
      const image = order[at]!
      const group = groupOf[image]!
      if (group < 0) continue
      // Arithmetic in place of a branch, which would be mispredicted half the time.
      const asPositive = weights[image]! * positive[at]!
      wins[group]! += asPositive * negatives[group]!
      positives[group]! += asPositive
      negatives[group]! += weights[image]! - asPositive
    }
    for (let group = 0; group < groupCount; group++) {
      values[group] = wins[group]! / (positives[group]! * negatives[group]!)
    }
  }
}

/**
 * The same for groups that stay as they are, as in a bootstrap, and several times faster. The negatives are lined up by
 * group and score, so a positive's wins are read from their running total of weights, at places found once.
 */
export function fixedAucMeasure({ score, truth }: Outcomes, groupOf: Int32Array, groupCount: number): Measure {
  const { order, runEnds } = scoreOrder(score!)
  const lists = Array.from({ length: groupCount }, () => ({ negatives: [] as number[], positives: [] as number[] }))
  const [below, upTo] = [new Int32Array(order.length), new Int32Array(order.length)]
  for (let run = 0, from = 0; run < runEnds.length; from = runEnds[run++]!) {
    const tied: number[] = []
    for (let at = from; at < runEnds[run]!; at++) if (groupOf[order[at]!]! >= 0) tied.push(order[at]!)
    for (const image of tied) below[image] = lists[groupOf[image]!]!.negatives.length
    for (const image of tied) lists[groupOf[image]!]![truth[image] ? 'positives' : 'negatives'].push(image)
    for (const image of tied) upTo[image] = lists[groupOf[image]!]!.negatives.length
  }
  const groups = lists.map(({ negatives, positives }) => ({
    negatives: Int32Array.from(negatives),
    positives: Int32Array.from(positives),
    below: Int32Array.from(positives, (image) => below[image]!),
    upTo: Int32Array.from(positives, (image) => upTo[image]!),
  }))
  const totals = new Int32Array(order.length + 1)

  return (_, weights, values) =>
    groups.forEach(({ negatives, positives, below, upTo }, group) => {
      let [total, positive, doubleWins] = [0, 0, 0]
      for (let at = 0; at < negatives.length; at++) totals[at + 1] = total += weights[negatives[at]!]!
      for (let at = 0; at < positives.length; at++) {
        const weight = weights[positives[at]!]!
        positive += weight
        doubleWins += weight * (totals[below[at]!]! + totals[upTo[at]!]!)
      }
      values[group] = doubleWins / (2 * positive * total)
    })
}
