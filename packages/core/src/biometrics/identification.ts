// Closed-set identification, as bob.measure has it: a probe's rank is 1 more than the number of its non-mated comparisons
// that score at least as well as its best mated one. The gallery is every sample that is not left out, whatever its group.
import type { Interval } from '../stats/estimate.ts'
import type { Resampling } from '../stats/resampling.ts'
import { cellOf, clustersOf } from './clusters.ts'
import { type Comparisons, countBelow, type ScoreSample } from './comparisons.ts'
import { rateInterval } from './rate-interval.ts'
import { resampledShare } from './resampled-figures.ts'
import { subjectsPerGroup, supportOfPairs } from './split.ts'

/** The probes of one group. */
export interface Ranks {
  /** Ascending, one for each probe that has a mated comparison. */
  ranks: Float64Array
  /** In the same order. */
  cells: Uint16Array
  subjects: number
  clusters: number
  probesWithoutMate: number
  /** How many comparisons a ranked probe has. Both are 0 without one. */
  fewestCandidates: number
  mostCandidates: number
}

/** With `eitherWay`, each sample of a comparison is a probe for the other. */
export function probeRanks(sample: ScoreSample, eitherWay: boolean): Ranks[] {
  const { scores, groupOf, groups } = sample
  const candidates = new Int32Array(groupOf.length)
  const forEachSearch = (
    { similarity, probe, reference }: Comparisons,
    visit: (probe: number, score: number) => void,
  ): void => {
    for (const probes of eitherWay ? [probe, reference] : [probe]) {
      for (let at = 0; at < probes.length; at++) {
        if (groupOf[probe[at]!]! < 0 || groupOf[reference[at]!]! < 0) continue
        candidates[probes[at]!]!++
        visit(probes[at]!, similarity[at]!)
      }
    }
  }
  const best = new Float64Array(groupOf.length).fill(-Infinity)
  const rankOf = new Int32Array(groupOf.length).fill(1)
  forEachSearch(scores.mated, (probe, score) => (best[probe] = Math.max(best[probe]!, score)))
  forEachSearch(scores.nonMated, (probe, score) => score >= best[probe]! && rankOf[probe]!++)

  const hasMate = (probe: number): boolean => best[probe]! > -Infinity
  const probesOf = Array.from({ length: groups }, (): number[] => [])
  groupOf.forEach((group, probe) => candidates[probe]! > 0 && probesOf[group]!.push(probe))
  const { count: clusters, ofSample } = clustersOf(sample)
  return subjectsPerGroup(sample, hasMate).map((subjects, group) => {
    const ranked = probesOf[group]!.filter(hasMate).sort((a, b) => rankOf[a]! - rankOf[b]!)
    const galleries = Int32Array.from(ranked, (probe) => candidates[probe]!).sort()
    return {
      ...{ subjects, clusters },
      ranks: Float64Array.from(ranked, (probe) => rankOf[probe]!),
      cells: Uint16Array.from(ranked, (probe) => cellOf(ofSample[probe]!, ofSample[probe]!)),
      probesWithoutMate: probesOf[group]!.length - ranked.length,
      fewestCandidates: galleries[0] ?? 0,
      mostCandidates: galleries.at(-1) ?? 0,
    }
  })
}

/** The share of probes whose mate is among their first `rank` candidates. NaN without probes. */
export const rankRate = ({ ranks }: Ranks, rank: number): number => countBelow(ranks, rank + 1) / ranks.length

/** Resamples the probes' subjects, and keeps the gallery as it is. */
export function rankInterval(group: Ranks, rank: number, resampling: Resampling): Interval | null {
  const { ranks, cells, subjects, clusters } = group
  const resampled = resampledShare(cells, [0, countBelow(ranks, rank + 1)], clusters, resampling)
  return rateInterval(
    rankRate(group, rank),
    resampled,
    supportOfPairs(ranks.length, subjects, subjects),
    resampling.level,
  )
}
