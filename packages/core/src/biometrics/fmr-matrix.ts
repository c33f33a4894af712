// False matches between every two groups. The entry of a probe's group and a reference's is at `probe * groups + reference`.
import type { Interval } from '../stats/estimate.ts'
import type { Resampling } from '../stats/resampling.ts'
import { cellOf, clustersOf } from './clusters.ts'
import { countBelow, type ScoreSample } from './comparisons.ts'
import { rateInterval } from './rate-interval.ts'
import { resampledShare } from './resampled-figures.ts'
import { subjectsPerGroup, supportOfPairs } from './split.ts'

/** With `eitherWay`, a pair counts whichever of its samples is the probe, and only entries from the diagonal up are used. */
export const entryOf = (probe: number, reference: number, groups: number, eitherWay: boolean): number =>
  eitherWay && reference < probe ? reference * groups + probe : probe * groups + reference

function forEachEntry(
  { scores, groupOf, groups }: ScoreSample,
  eitherWay: boolean,
  from: number,
  visit: (entry: number, at: number) => void,
): void {
  const { probe, reference } = scores.nonMated
  for (let at = from; at < probe.length; at++) {
    const a = groupOf[probe[at]!]!
    const b = groupOf[reference[at]!]!
    if (a >= 0 && b >= 0) visit(entryOf(a, b, groups, eitherWay), at)
  }
}

/** The non-mated comparisons at or above the threshold. At -Infinity, that is all of them. */
export function matchesBetween(sample: ScoreSample, eitherWay: boolean, threshold: number): Int32Array {
  const counts = new Int32Array(sample.groups ** 2)
  forEachEntry(sample, eitherWay, countBelow(sample.scores.nonMated.similarity, threshold), (entry) => counts[entry]!++)
  return counts
}

/** Null for an entry without comparisons, or with too few subjects. */
export function fmrMatrixIntervals(
  sample: ScoreSample,
  eitherWay: boolean,
  threshold: number,
  resampling: Resampling,
): (Interval | null)[] {
  const { probe, reference } = sample.scores.nonMated
  const { count: clusters, ofSample } = clustersOf(sample)
  const cellsOf = Array.from(matchesBetween(sample, eitherWay, -Infinity), (size) => new Uint16Array(size))
  const filled = new Int32Array(cellsOf.length)
  forEachEntry(sample, eitherWay, 0, (entry, at) => {
    cellsOf[entry]![filled[entry]!++] = cellOf(ofSample[probe[at]!]!, ofSample[reference[at]!]!)
  })
  const subjects = subjectsPerGroup(sample)
  return Array.from(matchesBetween(sample, eitherWay, threshold), (matches, entry) => {
    const cells = cellsOf[entry]!
    if (cells.length === 0) return null
    const [row, column] = [Math.floor(entry / sample.groups), entry % sample.groups]
    const [a, b] = [subjects[row]!, subjects[column]!]
    const support = supportOfPairs(cells.length, Math.min(a, b), row === column ? (a * (a - 1)) / 2 : a * b)
    const resampled = resampledShare(cells, [cells.length - matches, cells.length], clusters, resampling)
    return rateInterval(matches / cells.length, resampled, support, resampling.level)
  })
}
