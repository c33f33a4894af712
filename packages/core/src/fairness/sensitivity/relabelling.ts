import { type Extremes, extremesOf } from '../gap.ts'
import type { Metric } from '../metrics.ts'
import { type AuditSample, comparedOnly, type GroupedImages, groupValues, type Subjects } from '../sample.ts'

/** An audit, and the group that each of its images would have under any other label. */
export interface Relabelling<Sample extends GroupedImages = AuditSample> {
  /** Under the source's own labels, by which every image has a group. */
  sample: Sample
  /** Each image's category. */
  label: Int16Array
  categories: number
  ordered: boolean
  /** Each image's combination of whatever else the audit is crossed by. */
  stratum: Int32Array
  /** The group of `stratum * categories + category`, or -1 if the audit has none. */
  groupAt: Int32Array
  /** The source labels subjects. A subject's images move together, and its first image speaks for it. */
  bySubject: boolean
}

/** Whatever is measured on the groups. */
export type AnyRelabelling = Relabelling<GroupedImages>

/** A relabelling of an image, or of its subject. */
export interface Move {
  image: number
  category: number
}

/** What bears one label: a subject or an image. */
export type Units = Pick<Subjects, 'starts' | 'images'>

/** Differences this close are equal but for rounding. */
export const ROUNDING = 1e-12

export function unitsOf({ sample, label, bySubject }: AnyRelabelling): Units {
  if (bySubject) return sample.subjects
  const starts = new Int32Array(label.length + 1).map((_, at) => at)
  return { starts, images: starts.subarray(0, label.length) }
}

export const groupUnder = ({ groupAt, stratum, categories }: AnyRelabelling, image: number, category: number): number =>
  groupAt[stratum[image]! * categories + category]!

/** The signed difference is always that of these two groups, whichever are furthest apart after a relabelling. */
export const ownExtremes = ({ sample }: Relabelling, metric: Metric): Extremes | null =>
  extremesOf(comparedOnly(groupValues(sample, metric), sample.compared))

/** Each image's group after the moves. */
export function groupsAfter(relabelling: AnyRelabelling, moves: Move[]): Int32Array {
  const { sample, bySubject } = relabelling
  const { subjectOf, starts, images } = sample.subjects
  const groupOf = sample.groupOf.slice()
  for (const { image, category } of moves) {
    const subject = subjectOf[image]!
    for (const moved of bySubject ? images.subarray(starts[subject], starts[subject + 1]) : [image]) {
      groupOf[moved] = groupUnder(relabelling, moved, category)
    }
  }
  return groupOf
}
