import {
  alignScales,
  bySubject,
  defaultErrorMargin,
  drawnErrorGapsSteps,
  type DrawnGaps,
  errorTippingSteps,
  type GroupedErrors,
  type NoisyAudit,
  noisyNonMatches,
  type Relabelling,
  type TippingPoint,
} from '@tonemark/core'
import { ArgsType, Field, Float, InputType } from 'type-graphql'
import type { Source } from '../../analysis/snapshot.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_SORT_UNIT } from '../../analysis/workload.ts'
import {
  type Buckets,
  GapStudy,
  type Labellings,
  MAX_PANELS,
  MAX_SOURCES,
  openLabellings,
  type OtherLabels,
  type StudyWords,
} from '../../audits/sensitivity/gap-study.ts'
import { digest } from '../../analysis/result-cache.ts'
import { ErrorRate } from '../analysis/error-rate.ts'
import type { OperatingPoint } from '../analysis/operating-point.ts'
import { scoresOf } from '../load-scores.ts'
import { ErrorGap } from './error-gap.ts'
import { LabelledUnits } from './labelled-units.ts'

const ASSUMPTION =
  "Both samples of a mated comparison have the same true group. Given that group, raters and sources err independently of one another and of the matcher's errors. Bad lighting can break both."

const TWO_LABELS =
  "FMR cannot be corrected. A non-mated comparison rests on the labels of two subjects, and the correction's model has one true group for each outcome."

@ArgsType()
@InputType('ScoreLabelSensitivityInput', { description: 'The arguments of `OperatingPoint.labelSensitivity`.' })
export class ScoreSensitivityArgs implements OtherLabels {
  @Field(() => ErrorRate, { description: 'The rate whose gap is examined.' })
  rate!: ErrorRate

  @Field(() => [String], { nullable: true, description: `Up to ${MAX_SOURCES} other label sources to try.` })
  sources?: string[] | null

  @Field(() => [String], {
    nullable: true,
    description: `Up to ${MAX_PANELS} panels whose ratings to use. By default, the one that the analysis's source came from.`,
  })
  panels?: string[] | null

  @Field(() => Float, {
    nullable: true,
    description:
      'The verdict is NO_GAP_FOUND only if a gap larger than this is ruled out. By default half the overall rate, and at most 0.1.',
  })
  margin?: number | null
}

const points = (share: number): string => (100 * share).toLocaleString('en', { maximumSignificantDigits: 3 })

const everyUnit = ({ image }: LabelledUnits): Uint8Array => new Uint8Array(image.length).fill(1)

/** The gap in one error rate at an operating point. The threshold stays where it is, whatever the labels. */
export class ScoreStudy extends GapStudy<ErrorGap> {
  readonly units: LabelledUnits
  readonly words: StudyWords
  readonly images: Int32Array
  protected readonly key: string

  private constructor(disparity: ErrorGap, labellings: Labellings, margin: number) {
    const { units, sample } = disparity
    super(units.point.scores.question, disparity, labellings, margin)
    this.units = units
    this.words = {
      figure: units.rate,
      higherIsWorse: true,
      member: 'sample',
      assumption: ASSUMPTION,
      number: points,
      unit: ' percentage points',
    }
    this.images = units.image
    this.key = `${units.key} ${digest(sample.groupOf)} ${sample.compared.join('')}`
  }

  static async open(point: OperatingPoint, args: ScoreSensitivityArgs): Promise<ScoreStudy> {
    const { question, groups, partition, overall } = point.scores
    const labellings = await openLabellings(question, args, 'an analysis')
    const units = await LabelledUnits.of(point, args.rate, labellings, labellings.source.unit === 'IMAGE')
    const own = {
      names: groups.flatMap(({ name, ungrouped }) => (ungrouped ? [] : name)),
      groupOf: units.ofUnits(partition.groupOf),
    }
    const disparity = await ErrorGap.of(units, own, await point.disparity(args.rate))
    return new ScoreStudy(
      disparity,
      labellings,
      args.margin ?? defaultErrorMargin(overall.value(point.figure(args.rate)) || 0),
    )
  }

  labelsOf(source: Source): Promise<Int16Array> {
    return this.units.labelsOf(source)
  }

  charge(repeats: number): void {
    this.question.workload.chargeListing(repeats * this.units.unitOf.length * STEPS_TO_SORT_UNIT)
  }

  async onShared(): Promise<(source: Source, buckets?: Buckets) => Promise<ErrorGap>> {
    const { entry, source: own, others } = this
    const splitsSubjects = own.unit === 'SUBJECT' && others.some(({ unit }) => unit === 'IMAGE')
    const units = splitsSubjects
      ? await LabelledUnits.of(this.units.point, this.units.rate, { entry, source: own }, true)
      : this.units
    const labels = await Promise.all(others.map((other) => units.labelsOf(other)))
    const shared = everyUnit(units).map((_, unit) => Number(labels.every((said) => said[unit]! >= 0)))
    return async (source, buckets = alignScales(source.scale, source.scale)) =>
      source === own && !shared.includes(0)
        ? this.disparity
        : ErrorGap.of(units, await units.groupsUnder(source, buckets, shared))
  }

  async regrouped(buckets: Buckets): Promise<ErrorGap> {
    if (buckets.a.join() === this.alignment.a.join()) return this.disparity
    return ErrorGap.of(this.units, await this.units.groupsUnder(this.source, buckets, everyUnit(this.units)))
  }

  groupsIn({ sample }: ErrorGap): Int32Array {
    return sample.groupOf
  }

  sizeOf(gap: ErrorGap): number {
    return gap.samples()
  }

  relabelling(): Promise<Relabelling<GroupedErrors>> {
    return this.once('relabelling', async () => {
      const { sample } = this.disparity
      const { strata, subject } = this.units
      // Mated comparisons may link two subjects, who are resampled as one but labelled apart.
      const subjects = this.source.unit === 'SUBJECT' ? bySubject(subject) : sample.subjects
      return { sample: { ...sample, subjects }, ...(await this.labelledRows(sample.groupOf, strata.of, strata.count)) }
    })
  }

  async drawn(probabilities: Float32Array, compared: Uint8Array): Promise<DrawnGaps | null> {
    const { workload, resampling } = this.question
    const all = await this.relabelling()
    const relabelling = { ...all, sample: { ...all.sample, compared } }
    return workload.run(
      { name: 'drawnErrorGaps', args: [relabelling, probabilities, resampling] },
      drawnErrorGapsSteps(relabelling, resampling),
    )
  }

  async tipped(given: Uint8Array): Promise<TippingPoint | null> {
    const { workload, minGroupSize } = this.question
    const relabelling = await this.relabelling()
    return workload.run(
      { name: 'errorTippingPoint', args: [relabelling, given, minGroupSize] },
      errorTippingSteps(relabelling),
    )
  }

  whyNotCorrectable(): string | null {
    return this.units.rate === 'FMR' ? TWO_LABELS : null
  }

  async noisy(said: Pick<NoisyAudit, 'ratings' | 'pool'>, groups: number[]): Promise<NoisyAudit> {
    const { point, unitOf, strata, linked, image } = this.units
    const { snapshot, workload, set } = point.scores.question
    workload.chargeListing(
      set.mated * (STEPS_TO_SORT_UNIT + (STEPS_TO_COUNT_UNIT * said.ratings.rater.length) / image.length),
    )
    const [{ mated }, relabelling] = await Promise.all([scoresOf(snapshot, set), this.relabelling()])
    const units = { ...said, unitOf, stratum: strata.of, subjectOf: linked.subjectOf }
    return noisyNonMatches(
      mated,
      point.threshold,
      units,
      groups.map((group) => this.placeOf(relabelling, group)),
    )
  }
}
