// One group's figures, each with its value in every resample of subjects: NaN where the resample lacks the comparisons.
import type { Resampling } from '../stats/resampling.ts'
import { CellSums, clusterSteps, overResamples } from './clusters.ts'
import { type ComparisonKind, countBelow } from './comparisons.ts'
import { dPrime, originOf, type Spread, spreadFromSums } from './distribution.ts'
import type { GroupScores, Support } from './split.ts'
import { curveThresholds, equalError, errorsAt, firstPassing, ratesAt, thresholdAtFmr } from './thresholds.ts'

export type ScoreFigure =
  { name: 'errorRate'; kind: ComparisonKind; threshold: number } | { name: 'eer' } | { name: 'fnmrAt'; fmr: number }

/** The share of the comparisons that lie from one position up to another. */
export function resampledShare(
  cells: Uint16Array,
  [from, to]: [number, number],
  clusters: number,
  resampling: Resampling,
): Float64Array {
  const sums = new CellSums(cells)
  const [some, all] = [sums.count(from, to), sums.count()]
  return overResamples(clusters, resampling, (drawn) => {
    sums.weigh(drawn)
    return sums.total(some) / sums.total(all)
  })
}

const RUNGS = 256

/**
 * The FNMR where the error curve crosses a line: `beyond` rises along the curve, and is 0 on the line. Each resample
 * finds its own threshold, between two of RUNGS. It moves `value` as far as it moves that crossing.
 */
function resampledCrossing(
  { similarities, cells, clusters }: GroupScores,
  value: number,
  beyond: (fmr: number, fnmr: number) => number,
  resampling: Resampling,
): Float64Array {
  const rungs = curveThresholds(similarities, RUNGS)
  const ladder = (kind: ComparisonKind): { sums: CellSums; below: Float64Array[] } => {
    const sums = new CellSums(cells[kind])
    const below: Float64Array[] = []
    const ends = rungs.map((threshold) => countBelow(similarities[kind], threshold))
    ends.forEach((end, rung) => below.push(sums.count(ends[rung - 1] ?? 0, end, below.at(-1))))
    return { sums, below }
  }
  const [mated, nonMated] = [ladder('mated'), ladder('nonMated')]

  const crossing = (): number => {
    const [allMated, allNonMated] = [mated, nonMated].map(({ sums, below }) => sums.total(below.at(-1)!))
    if (!allMated || !allNonMated) return NaN
    const fnmrAt = (rung: number): number => mated.sums.total(mated.below[rung]!) / allMated
    const placeOf = (rung: number): number =>
      beyond(1 - nonMated.sums.total(nonMated.below[rung]!) / allNonMated, fnmrAt(rung))
    const after = firstPassing(rungs.length, (rung) => placeOf(rung) >= 0)
    if (after === 0) return 0
    const short = -placeOf(after - 1)
    return fnmrAt(after - 1) + (short / (short + placeOf(after))) * (fnmrAt(after) - fnmrAt(after - 1))
  }
  const observed = crossing()
  return overResamples(clusters, resampling, (drawn) => {
    mated.sums.weigh(drawn)
    nonMated.sums.weigh(drawn)
    return value + crossing() - observed
  })
}

/** The group must have the comparisons that the figure needs. */
export function figureOf({ similarities }: Pick<GroupScores, 'similarities'>, figure: ScoreFigure): number {
  if (figure.name === 'eer') return equalError(similarities).rate
  if (figure.name === 'fnmrAt') return ratesAt(similarities, thresholdAtFmr(similarities, figure.fmr)).fnmr
  return errorsAt(similarities, figure.threshold)[figure.kind] / similarities[figure.kind].length
}

export function resampledFigure(group: GroupScores, figure: ScoreFigure, resampling: Resampling): Float64Array {
  if (figure.name === 'errorRate') {
    const { kind, threshold } = figure
    const below = countBelow(group.similarities[kind], threshold)
    const errors: [number, number] = kind === 'mated' ? [0, below] : [below, group.cells[kind].length]
    return resampledShare(group.cells[kind], errors, group.clusters, resampling)
  }
  const beyond = (fmr: number, fnmr: number): number => (figure.name === 'eer' ? fnmr : figure.fmr) - fmr
  return resampledCrossing(group, figureOf(group, figure), beyond, resampling)
}

export function supportOfFigure({ support }: GroupScores, figure: ScoreFigure): Support {
  if (figure.name === 'errorRate') return support[figure.kind]
  const { mated, nonMated } = support
  // The EER is the mean of two rates, and so it can be surer than either.
  const comparisons = figure.name === 'eer' ? 4 / (1 / mated.comparisons + 1 / nonMated.comparisons) : mated.comparisons
  return {
    comparisons,
    subjects: Math.min(mated.subjects, nonMated.subjects),
    units: Math.min(mated.units, nonMated.units),
  }
}

export function figureSteps({ cells }: GroupScores, figure: ScoreFigure | 'dPrime', resampling: Resampling): number {
  if (figure !== 'dPrime' && figure.name === 'errorRate') return clusterSteps(cells[figure.kind].length, 2, resampling)
  const totals = figure === 'dPrime' ? 3 : Math.log2(RUNGS) + 4
  return clusterSteps(cells.mated.length, 0, resampling) + clusterSteps(cells.nonMated.length, totals, resampling)
}

export function resampledDPrime({ similarities, cells, clusters }: GroupScores, resampling: Resampling): Float64Array {
  const spreadOf = (kind: ComparisonKind): ((drawn: Int32Array) => Spread) => {
    const sums = new CellSums(cells[kind])
    const origin = originOf(similarities[kind])
    const [counts, [distances, squares]] = [sums.count(), sums.moments(similarities[kind], origin)]
    return (drawn) => {
      sums.weigh(drawn)
      return spreadFromSums(origin, sums.total(counts), sums.total(distances), sums.total(squares))
    }
  }
  const [mated, nonMated] = [spreadOf('mated'), spreadOf('nonMated')]
  return overResamples(clusters, resampling, (drawn) => dPrime(mated(drawn), nonMated(drawn)))
}
