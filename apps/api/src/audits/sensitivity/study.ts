import {
  type CellRate,
  DEFAULT_MARGIN,
  type DrawnGaps,
  drawnGapsSteps,
  METRICS,
  type NoisyAudit,
  type NoisyGroup,
  type Relabelling,
  type TippingPoint,
  tippingPointSteps,
} from '@tonemark/core'
import { ArgsType, Field, Float, InputType } from 'type-graphql'
import { groupUnits } from '../../analysis/group-by.ts'
import { marksOf } from '../../analysis/members.ts'
import type { Source } from '../../analysis/snapshot.ts'
import { quoted } from '../../platform/wording.ts'
import { type AuditedImages, auditedImages, excluding } from '../audited-images.ts'
import { Disparity } from '../disparity.ts'
import { GroupedAudit } from '../grouped-audit.ts'
import { Metric } from '../metric.ts'
import { nextTurn } from '../turns.ts'
import {
  type Buckets,
  GapStudy,
  type Labellings,
  MAX_PANELS,
  MAX_SOURCES,
  openLabellings,
  type StudyWords,
} from './gap-study.ts'

const ASSUMPTION =
  "Given an image's true group, its raters and sources err independently of one another and of the model's outcome. Bad lighting can break both."

@ArgsType()
@InputType('LabelSensitivityInput', { description: 'The arguments of `Audit.labelSensitivity`.' })
export class SensitivityArgs {
  @Field(() => Metric, { description: 'The metric whose gap is examined.' })
  metric!: Metric

  @Field(() => [String], { nullable: true, description: `Up to ${MAX_SOURCES} other label sources to try.` })
  sources?: string[] | null

  @Field(() => [String], {
    nullable: true,
    description: `Up to ${MAX_PANELS} panels whose ratings to use. By default, the one that the audit's source came from.`,
  })
  panels?: string[] | null

  @Field(() => Float, {
    nullable: true,
    defaultValue: DEFAULT_MARGIN,
    description: 'The verdict is NO_GAP_FOUND only if a gap larger than this is ruled out.',
  })
  margin?: number | null
}

/** One gap of an audit. Its rows are the images that have a group. */
export class LabelStudy extends GapStudy<Disparity> {
  readonly words: StudyWords
  readonly images: Int32Array
  protected readonly key: string

  private constructor(
    /** The audit's own, so that the study quotes the same intervals. */
    disparity: Disparity,
    /** The same groups, without the images that have none. */
    readonly audit: GroupedAudit,
    labellings: Labellings,
    margin: number,
  ) {
    super(audit.question, disparity, labellings, margin)
    const { words, kind } = METRICS[disparity.metric]
    const number = (value: number): string => value.toFixed(3)
    this.words = {
      figure: words,
      higherIsWorse: kind === 'loss',
      member: 'image',
      assumption: ASSUMPTION,
      number,
      unit: '',
    }
    this.images = audit.images.members
    this.key = audit.key
  }

  static async open(whole: GroupedAudit, args: SensitivityArgs): Promise<LabelStudy> {
    const { question, images, groups, sample } = whole
    const labellings = await openLabellings(question, args, 'an audit')
    GroupedAudit.charge(question)
    await nextTurn()
    const grouped = images.members.filter((_, at) => !groups[sample.groupOf[at]!]!.ungrouped)
    const audit = groups.at(-1)?.ungrouped
      ? await GroupedAudit.of(question, await auditedImages(question, grouped))
      : whole
    return new LabelStudy(await Disparity.of(whole, args.metric), audit, labellings, args.margin ?? DEFAULT_MARGIN)
  }

  async labelsOf(source: Source): Promise<Int16Array> {
    const labels = await this.question.snapshot.imageLabels(source)
    return new Int16Array(this.images.length).map((_, at) => labels[this.images[at]!]!)
  }

  charge(repeats: number): void {
    GroupedAudit.charge(this.audit.question, repeats)
  }

  async onShared(): Promise<(source: Source, buckets?: Buckets) => Promise<Disparity>> {
    let members = this.images
    const exclusions = []
    for (const other of this.others) {
      const labels = await this.question.snapshot.imageLabels(other)
      const labelled = members.filter((image) => labels[image]! >= 0)
      exclusions.push(...excluding(members.length - labelled.length, `No category from ${quoted(other.name)}.`))
      members = labelled
    }
    const shared = await auditedImages(this.audit.question, members, exclusions)
    return (source, buckets) => this.under(source, shared, buckets)
  }

  regrouped(buckets: Buckets): Promise<Disparity> {
    return this.under(this.source, this.disparity.audit.images, buckets)
  }

  groupsIn({ audit }: Disparity): Int32Array {
    return audit.sample.groupOf
  }

  sizeOf({ audit }: Disparity): number {
    return audit.images.members.length
  }

  relabelling(): Promise<Relabelling> {
    return this.once('relabelling', async () => {
      const { snapshot, by } = this.question
      const { sample } = this.audit
      const rest = by.filter((one) => one !== this.entry)
      const strata =
        rest.length > 0 && (await groupUnits(snapshot, 'IMAGE', rest, marksOf(this.images, snapshot.count('IMAGE'))))
      const stratum = this.images.map((image) => (strata ? strata.groupOf[image]! : 0))
      return { sample, ...(await this.labelledRows(sample.groupOf, stratum, strata ? strata.names.length : 1)) }
    })
  }

  async drawn(probabilities: Float32Array, compared: Uint8Array): Promise<DrawnGaps | null> {
    const { workload, resampling } = this.question
    const relabelling = { ...(await this.relabelling()), sample: { ...this.audit.sample, compared } }
    return workload.run(
      { name: 'drawnGaps', args: [relabelling, probabilities, this.disparity.metric, resampling] },
      drawnGapsSteps(relabelling, resampling),
    )
  }

  async tipped(given: Uint8Array): Promise<TippingPoint | null> {
    const { workload, minGroupSize } = this.question
    const [relabelling, { metric }] = [await this.relabelling(), this.disparity]
    return workload.run(
      { name: 'tippingPoint', args: [relabelling, given, metric, minGroupSize] },
      tippingPointSteps(relabelling, metric),
    )
  }

  whyNotCorrectable(): string | null {
    if (METRICS[this.disparity.metric].kind === 'rate') return null
    return 'Only accuracy, balanced accuracy, sensitivity and specificity can be corrected.'
  }

  /** An image's outcome is its stratum, its true class where the metric tells classes apart, and whether it was right. */
  async noisy(said: Pick<NoisyAudit, 'ratings' | 'pool'>, groups: number[]): Promise<NoisyAudit> {
    const relabelling = await this.relabelling()
    const { sample, stratum, groupAt, categories } = relabelling
    const { truth, correct } = sample.outcomes
    const { needs } = METRICS[this.disparity.metric]
    const classes = needs.length > 0 ? 2 : 1
    const cell = (within: number, actual: number, right: number): number =>
      (within * classes + (actual % classes)) * 2 + right
    const groupOf = (group: number): NoisyGroup => {
      const { stratum: within, bucket } = this.placeOf(relabelling, group)
      const rateOf = (actual: number): CellRate => ({
        hits: [cell(within, actual, 1)],
        trials: [cell(within, actual, 0), cell(within, actual, 1)],
      })
      return { bucket, rates: needs.length > 0 ? needs.map(rateOf) : [rateOf(0)] }
    }
    return {
      ...said,
      outcome: stratum.map((within, at) => cell(within, truth[at]!, correct[at]!)),
      outcomeCount: cell(groupAt.length / categories, 0, 0),
      subjectOf: sample.subjects.subjectOf,
      groups: groups.map(groupOf),
    }
  }

  private async under(source: Source, images: AuditedImages, buckets?: Buckets): Promise<Disparity> {
    const { question } = this.audit
    const entry = { source: source.name }
    const by = question.by.map((one) => (one === this.entry ? entry : one))
    const labels = await question.snapshot.imageLabels(source)
    const groups = buckets && {
      names: buckets.buckets,
      groupOf: new Int32Array(labels.length).map((_, image) => buckets.a[labels[image]!] ?? -1),
    }
    const audit = await GroupedAudit.of({ ...question, by }, images, groups && new Map([[entry, groups]]))
    return Disparity.of(audit, this.disparity.metric)
  }
}
