// Each group's own comparisons, still in order, and ready to be resampled.
import { seededPicker } from '../stats/resampling.ts'
import { cellOf, type Clusters, clustersOf, MAX_CLUSTERS } from './clusters.ts'
import {
  type ComparisonKind,
  type Comparisons,
  type ScoreSample,
  sharedArray,
  type Similarities,
} from './comparisons.ts'

/** What an error rate rests on. */
export interface Support {
  comparisons: number
  subjects: number
  /** The most comparisons that could be of different subjects, if mated, or of different pairs of subjects. */
  units: number
}

export interface GroupScores {
  similarities: Similarities
  /** Each comparison's cell, in the same order. */
  cells: Record<ComparisonKind, Uint16Array>
  support: Record<ComparisonKind, Support>
  /** Of the whole sample, whose groups are resampled together. */
  clusters: number
}

export const supportOfPairs = (comparisons: number, subjects: number, pairs: number): Support => ({
  ...{ comparisons, subjects },
  units: Math.min(comparisons, Math.max(pairs, 1)),
})

/** How many subjects each group has, among the samples that pass. */
export function subjectsPerGroup(
  { subjectOf, groupOf, groups }: ScoreSample,
  passes: (sample: number) => boolean = () => true,
): number[] {
  const subjects = Array.from({ length: groups }, () => new Set<number>())
  groupOf.forEach((group, sample) => passes(sample) && subjects[group]?.add(subjectOf[sample]!))
  return subjects.map(({ size }) => size)
}

interface SplitKind {
  similarity: Float64Array
  cells: Uint16Array
  subjects: number
}

function splitKind(
  sample: ScoreSample,
  { similarity, probe, reference }: Comparisons,
  { ofSample }: Clusters,
): SplitKind[] {
  const { groupOf, groups } = sample
  const sizes = new Int32Array(groups)
  const used = new Uint8Array(groupOf.length)
  for (let at = 0; at < probe.length; at++) {
    const group = groupOf[probe[at]!]!
    if (group < 0 || group !== groupOf[reference[at]!]) continue
    sizes[group]!++
    used[probe[at]!] = used[reference[at]!] = 1
  }
  const split = subjectsPerGroup(sample, (at) => used[at] === 1).map((subjects, group) => ({
    similarity:
      sizes[group] === probe.length ? similarity : sharedArray(Float64Array<SharedArrayBuffer>, sizes[group]!),
    cells: sharedArray(Uint16Array<SharedArrayBuffer>, sizes[group]!),
    subjects,
  }))
  const filled = new Int32Array(groups)
  for (let at = 0; at < probe.length; at++) {
    const group = groupOf[probe[at]!]!
    if (group < 0 || group !== groupOf[reference[at]!]) continue
    const own = split[group]!
    const place = filled[group]!++
    if (own.similarity !== similarity) own.similarity[place] = similarity[at]!
    own.cells[place] = cellOf(ofSample[probe[at]!]!, ofSample[reference[at]!]!)
  }
  return split
}

/** A group that has all the comparisons of a kind shares their similarities with the sample. */
export function splitScores(sample: ScoreSample): GroupScores[] {
  const clusters = clustersOf(sample)
  const nonMatedOf = splitKind(sample, sample.scores.nonMated, clusters)
  return splitKind(sample, sample.scores.mated, clusters).map((mated, group) => {
    const nonMated = nonMatedOf[group]!
    const pairs = (nonMated.subjects * (nonMated.subjects - 1)) / 2
    return {
      similarities: { mated: mated.similarity, nonMated: nonMated.similarity },
      cells: { mated: mated.cells, nonMated: nonMated.cells },
      support: {
        mated: supportOfPairs(mated.cells.length, mated.subjects, mated.subjects),
        nonMated: supportOfPairs(nonMated.cells.length, nonMated.subjects, pairs),
      },
      clusters: clusters.count,
    }
  })
}

/** Plain lists name no subjects, so each comparison stands for one, and goes to a cluster at random. */
export function independentScores(similarities: Similarities): GroupScores {
  const pick = seededPicker(0)
  const cellsOf = ({ length }: Float64Array): Uint16Array => {
    const cells = sharedArray(Uint16Array<SharedArrayBuffer>, length)
    for (let at = 0; at < length; at++) {
      const cluster = pick(MAX_CLUSTERS)
      cells[at] = cellOf(cluster, cluster)
    }
    return cells
  }
  const supportOf = ({ length }: Float64Array): Support => supportOfPairs(length, length, length)
  const { mated, nonMated } = similarities
  return {
    similarities,
    cells: { mated: cellsOf(mated), nonMated: cellsOf(nonMated) },
    support: { mated: supportOf(mated), nonMated: supportOf(nonMated) },
    clusters: MAX_CLUSTERS,
  }
}
