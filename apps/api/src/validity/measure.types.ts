import { evenlySpaced, subjectRanges, withReference } from '@tonemark/core'
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { z } from 'zod'
import { Caution } from '../analysis/caution.ts'
import { Exclusion } from '../analysis/coverage.ts'
import { lacking, LazyEstimate } from '../analysis/estimate.ts'
import { STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT } from '../analysis/workload.ts'
import { Control } from '../colours/control.ts'
import { validate, whole } from '../platform/validate.ts'
import { LightnessDistribution, LightnessGroup, StudiedColour } from './distribution.types.ts'
import type { Measure, Measures } from './measures.ts'
import { GroupSeparation } from './separation.types.ts'
import type { Study } from './study.ts'

const MAX_POINTS = 500
const LEAST_COLOURS = 2
const AVERAGED = "Each subject's readings were averaged into one colour, which has no range."
const rangeRule = z.object({ minColours: whole(1, 1_000_000) })

@ObjectType({ description: "A subject's highest L* minus their lowest." })
export class SubjectRange {
  constructor(
    private readonly measure: Measure,
    private readonly leastColours: number,
  ) {}

  private async estimate(statistic: 'meanRange' | 'rangeDeviation'): Promise<LazyEstimate> {
    const { study, subjectMeans } = this.measure
    return subjectMeans ? lacking(AVERAGED) : study.estimate({ statistic, leastColours: this.leastColours })
  }

  @Field(() => Int, { description: 'The subjects who have enough colours.' })
  subjects(): number {
    const { study, subjectMeans } = this.measure
    return subjectMeans ? 0 : subjectRanges(study.sample, study.rowsOf(), this.leastColours).rows.length
  }

  @Field(() => LazyEstimate, { description: 'Its mean over them.' })
  mean(): Promise<LazyEstimate> {
    return this.estimate('meanRange')
  }

  @Field(() => LazyEstimate, { description: 'Its standard deviation over them.' })
  standardDeviation(): Promise<LazyEstimate> {
    return this.estimate('rangeDeviation')
  }
}

@ObjectType({ description: 'One colour in a Bland-Altman plot.' })
export class BlandAltmanPoint {
  @Field(() => Float, { description: 'Of its L* and the reference.' })
  mean!: number

  @Field(() => Float, { description: 'Its L* minus the reference.' })
  difference!: number

  @Field(() => StudiedColour, { description: 'As measured.' })
  colour!: StudiedColour
}

@ObjectType({ description: "Each colour's L* against the mean L* of its subject's reference readings." })
export class ReferenceComparison {
  private readonly rows: Int32Array

  constructor(private readonly study: Study) {
    this.rows = withReference(study.sample, study.rowsOf())
    const n = this.rows.length
    Object.assign(this, { n, subjects: study.subjectCount(this.rows), excluded: study.rows.l.length - n })
  }

  @Field(() => Int, { description: 'The colours whose subject has a reference.' })
  n!: number

  @Field(() => Int, { description: 'Their subjects.' })
  subjects!: number

  @Field(() => Int, { description: 'The colours without a subject, or whose subject has no reference.' })
  excluded!: number

  @Field(() => LazyEstimate, { description: "Pearson's r." })
  correlation(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'correlation' })
  }

  @Field(() => LazyEstimate, { description: 'The mean difference: positive if the measure is the lighter.' })
  bias(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'bias' })
  }

  @Field(() => LazyEstimate, { description: 'The bias minus 1.96 standard deviations of the differences.' })
  lowerLimit(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'lowerLimit' })
  }

  @Field(() => LazyEstimate, { description: 'The bias plus the same.' })
  upperLimit(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'upperLimit' })
  }

  @Field(() => [BlandAltmanPoint], {
    description: `At most ${MAX_POINTS}, at even steps from the lowest difference to the highest.`,
  })
  points(): BlandAltmanPoint[] {
    const { rows, sample, question } = this.study
    question.workload.chargeListing(this.n * STEPS_TO_SORT_UNIT + Math.min(this.n, MAX_POINTS) * STEPS_TO_LIST_ITEM)
    const difference = (row: number): number => rows.l[row]! - sample.reference[row]!
    const order = this.rows.toSorted((a, b) => difference(a) - difference(b))
    return evenlySpaced(order, MAX_POINTS).map((row) => ({
      mean: (rows.l[row]! + sample.reference[row]!) / 2,
      difference: difference(row),
      colour: new StudiedColour({ l: rows.l[row]!, a: rows.a[row]!, b: rows.b[row]! }),
    }))
  }
}

@ObjectType({ description: 'How far one measure of lightness can be trusted.' })
export class MeasureValidity {
  constructor(readonly measure: Measure) {
    const { colours, study, subjectMeans, exclusions, cautions } = measure
    const counts = { n: study.rows.l.length, subjects: study.sample.subjects.starts.length - 1 }
    Object.assign(this, { name: colours.name, control: colours.control, subjectMeans, exclusions, cautions }, counts)
  }

  @Field(() => String, { description: 'The reading set, its sites and its correction, in words.' })
  name!: string

  @Field(() => Control, { description: 'Its level of control.' })
  control!: Control

  @Field(() => Boolean, {
    description: "Whether a colour is a subject's mean, as for a colorimeter and the reference, or else one reading.",
  })
  subjectMeans!: boolean

  @Field(() => Int, { description: 'How many colours.' })
  n!: number

  @Field(() => Int, { description: 'Of how many subjects. An image without a subject counts as one.' })
  subjects!: number

  @Field(() => [Exclusion], { description: 'Readings that pass the filter, but were left out.' })
  exclusions!: Exclusion[]

  @Field(() => [Caution], { description: 'Reasons to read this measure with care.' })
  cautions!: Caution[]

  @Field(() => LightnessDistribution, { nullable: true, description: 'Of all the colours. Null if `n` is 0.' })
  lightness(): LightnessDistribution | null {
    return LightnessDistribution.of(this.measure.study)
  }

  @Field(() => [LightnessGroup], { description: 'The groups of `by` that have a colour.' })
  groups(): LightnessGroup[] {
    return LightnessGroup.listOf(this.measure.study)
  }

  @Field(() => SubjectRange, { description: 'How much L* varies within one subject.' })
  range(
    @Arg('minColours', () => Int, {
      nullable: true,
      defaultValue: LEAST_COLOURS,
      description: 'Subjects with fewer are left out. At 1, a subject with one colour has a range of 0.',
    })
    minColours?: number | null,
  ): SubjectRange {
    return new SubjectRange(this.measure, validate(rangeRule, { minColours: minColours ?? LEAST_COLOURS }).minColours)
  }

  @Field(() => GroupSeparation, { description: 'The equal error rate between two groups.' })
  separation(): GroupSeparation {
    return new GroupSeparation(this.measure.study)
  }

  @Field(() => ReferenceComparison, { nullable: true, description: 'Null for the reference itself, or without one.' })
  againstReference(): ReferenceComparison | null {
    return this.measure.judged ? new ReferenceComparison(this.measure.study) : null
  }
}

@ObjectType({ description: 'Measures of skin lightness, side by side. Intervals resample subjects.' })
export class ColourValidity {
  constructor({ measures, reference, cautions }: Measures) {
    this.measures = measures.map((measure) => new MeasureValidity(measure))
    this.reference = reference && new MeasureValidity(reference)
    this.cautions = cautions
  }

  @Field(() => [MeasureValidity], { description: 'In the order of `colours`.' })
  measures: MeasureValidity[]

  @Field(() => MeasureValidity, { nullable: true, description: 'The reference, with one colour for each subject.' })
  reference: MeasureValidity | null

  @Field(() => [Caution], { description: 'Those of every measure and of the reference.' })
  cautions: Caution[]
}
