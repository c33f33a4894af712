import { bySubject, type ErrorTable, errorTableSteps, type Subjects } from '@tonemark/core'
import type { GroupBy } from '../../analysis/filter.types.ts'
import { crossGroups, type Groups } from '../../analysis/group-by.ts'
import { digest } from '../../analysis/result-cache.ts'
import type { Snapshot, Source } from '../../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT } from '../../analysis/workload.ts'
import { nextTurn } from '../../audits/turns.ts'
import type { Buckets, Labellings } from '../../audits/sensitivity/gap-study.ts'
import { type ErrorRate, KIND_OF_RATE } from '../analysis/error-rate.ts'
import type { OperatingPoint } from '../analysis/operating-point.ts'
import { sampleGroupsBy, subjectsOfSamples } from '../analysis/sample-groups.ts'
import { type Samples, samplesOf, scoresOf } from '../load-scores.ts'

/** A sample without an image is spoken for by the first of its subject's images that the source labels. */
async function speakingImages(snapshot: Snapshot, { image, subject }: Samples, source: Source): Promise<Int32Array> {
  if (!image.includes(-1)) return image
  const [labels, subjectOf] = [await snapshot.imageLabels(source), await snapshot.subjectOfImage()]
  const first = new Int32Array(snapshot.count('SUBJECT')).fill(-1)
  subjectOf.forEach((own, at) => {
    if (first[own] === -1 && labels[at]! >= 0) first[own] = at
  })
  return image.map((own, sample) => (own >= 0 ? own : (first[subject[sample]!] ?? -1)))
}

/**
 * The samples that have a group, gathered into units that no label separates: those of one image, or of one subject,
 * within one combination of whatever else the groups are crossed by. Every vector but `unitOf` follows the units.
 */
export class LabelledUnits {
  /** Names the units and their errors within a revision. */
  readonly key: string

  private constructor(
    readonly point: OperatingPoint,
    readonly rate: ErrorRate,
    private readonly entry: GroupBy,
    /** Each sample's unit, or -1. */
    readonly unitOf: Int32Array,
    private readonly firstSample: Int32Array,
    /** Positions in the dataset, or -1. */
    readonly image: Int32Array,
    readonly subject: Int32Array,
    /** Those who are resampled together. */
    readonly linked: Subjects,
    readonly strata: { of: Int32Array; count: number },
  ) {
    this.key = `errors ${point.scores.question.set.id} ${rate} ${point.threshold} ${digest(unitOf)}`
  }

  static async of(
    point: OperatingPoint,
    rate: ErrorRate,
    { entry, source }: Pick<Labellings, 'entry' | 'source'>,
    byImage: boolean,
  ): Promise<LabelledUnits> {
    const { question, partition, groups } = point.scores
    const { snapshot, workload, set, by } = question
    workload.chargeListing(set.samples * STEPS_TO_SORT_UNIT)
    const [samples, linked] = await Promise.all([samplesOf(snapshot, set), subjectsOfSamples(snapshot, workload, set)])
    const image = await speakingImages(snapshot, samples, source)
    const grouped = Uint8Array.from(partition.groupOf, (group) => Number(groups[group]?.ungrouped === false))
    const rest = by.filter((one) => one !== entry)
    const strata = rest.length > 0 && (await crossGroups(rest, grouped, (one) => sampleGroupsBy(snapshot, set, one)))
    const [stratum, count] = strata ? [strata.groupOf, strata.names.length] : [new Int32Array(set.samples), 1]
    await nextTurn()

    const numbers = new Map<number, number>()
    const firsts: number[] = []
    const unitOf = stratum.map((within, sample) => {
      if (!grouped[sample]) return -1
      const bearer = byImage && image[sample]! >= 0 ? 2 * image[sample]! : 2 * samples.subject[sample]! + 1
      const key = bearer * count + within
      if (!numbers.has(key)) numbers.set(key, firsts.push(sample) - 1)
      return numbers.get(key)!
    })
    const first = Int32Array.from(firsts)
    const ofUnits = (values: Int32Array): Int32Array => first.map((sample) => values[sample]!)
    const [subjects, within] = [bySubject(ofUnits(linked)), { of: ofUnits(stratum), count }]
    return new LabelledUnits(
      point,
      rate,
      entry,
      unitOf,
      first,
      ofUnits(image),
      ofUnits(samples.subject),
      subjects,
      within,
    )
  }

  /** Each unit's value, from those of the samples. */
  ofUnits(values: Int32Array): Int32Array {
    return this.firstSample.map((sample) => values[sample]!)
  }

  async labelsOf(source: Source): Promise<Int16Array> {
    const labels = await this.point.scores.question.snapshot.labels(source)
    return Int16Array.from(source.unit === 'IMAGE' ? this.image : this.subject, (at) => labels[at] ?? -1)
  }

  /** The analysis's groups of the `selected` units, with another source or other buckets in place of its own. */
  async groupsUnder(source: Source, { buckets, a }: Buckets, selected: Uint8Array): Promise<Groups> {
    const { snapshot, set, by } = this.point.scores.question
    return crossGroups(by, selected, async (one) => {
      if (one === this.entry) {
        return { names: buckets, groupOf: Int32Array.from(await this.labelsOf(source), (label) => a[label] ?? -1) }
      }
      const { names, groupOf } = await sampleGroupsBy(snapshot, set, one)
      return { names, groupOf: this.ofUnits(groupOf) }
    })
  }

  /** The one pass over the scores. */
  table(): Promise<ErrorTable> {
    const { scores, threshold } = this.point
    const { snapshot, workload, set } = scores.question
    return scores.partition.kept(this.key, async () => {
      const kind = KIND_OF_RATE[this.rate]
      const comparisons = (await scoresOf(snapshot, set))[kind]
      return workload.run(
        { name: 'errorTable', args: [comparisons, kind, threshold, this.unitOf, this.image.length] },
        errorTableSteps(comparisons),
      )
    })
  }
}
