import { type FTest, inPair, type ValidityFigure, withGroup } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Coverage } from '../analysis/coverage.ts'
import { lacking, LazyEstimate } from '../analysis/estimate.ts'
import { variableOf } from '../sources/source-cautions.ts'
import { LightnessDistribution, LightnessGroup } from './distribution.types.ts'
import { labelCautions, type LabelStudy, testsOf } from './labels.ts'
import { byGroups, GroupSeparation } from './separation.types.ts'
import { NO_GROUPS, type Study } from './study.ts'

const UNORDERED = "The scale's categories have no order."

const ifOrdered = async ({ source }: LabelStudy, estimate: () => Promise<LazyEstimate>): Promise<LazyEstimate> =>
  source.scale.ordered ? estimate() : lacking(UNORDERED)

@ObjectType({ description: 'A test that counts each subject once: for labels of images, by their first image.' })
export class SubjectTest {
  @Field(() => Int, { description: 'The subjects who have a label, a reference and a group.' })
  n!: number

  @Field(() => Float, { nullable: true, description: 'Chi-squared, or F.' })
  statistic!: number | null

  @Field(() => [Int], { description: "One for chi-squared; for F, the numerator's and the denominator's." })
  degreesOfFreedom!: number[]

  @Field(() => Float, { nullable: true, description: 'The chance of so large a statistic, were there no association.' })
  pValue!: number | null

  @Field(() => String, { nullable: true, description: 'Why there is no statistic.' })
  reason!: string | null
}

function noTest({ question }: Study, n: number, reason: string): SubjectTest {
  return { n, statistic: null, degreesOfFreedom: [], pValue: null, reason: question.groups ? reason : NO_GROUPS }
}

function fTest(study: Study, n: number, test: FTest | null): SubjectTest {
  if (!test) return noTest(study, n, 'The larger model adds no term that can be estimated, or fits exactly.')
  const { f, numeratorDf, denominatorDf, p } = test
  return { n, statistic: f, degreesOfFreedom: [numeratorDf, denominatorDf], pValue: p, reason: null }
}

@ObjectType({ description: 'The reference colours of those who have one label.' })
export class CategoryLightness {
  constructor(
    private readonly study: Study,
    private readonly category: number,
    name: string,
  ) {
    this.name = name
  }

  @Field(() => String, { description: 'The category, or its bucket.' })
  name: string

  @Field(() => LightnessDistribution, { nullable: true, description: 'Null if nobody has the label.' })
  lightness(): LightnessDistribution | null {
    return LightnessDistribution.of(this.study, { category: this.category })
  }

  @Field(() => [LightnessGroup], { description: 'The same within each group of `by` that has the label.' })
  groups(): LightnessGroup[] {
    return LightnessGroup.listOf(this.study, { category: this.category })
  }

  @Field(() => LazyEstimate, {
    description: "Of the two groups' members with this label, the share on the other's side of the overall threshold.",
  })
  errorRate(): Promise<LazyEstimate> {
    return byGroups(this.study, { statistic: 'errorRate', category: this.category })
  }
}

@ObjectType({ description: "Kendall's tau-b of the label with L*, within one group." })
export class GroupTau {
  constructor(
    private readonly labels: LabelStudy,
    private readonly group: number,
  ) {
    Object.assign(this, labels.study.groups[group], { n: labels.study.rowsOf({ group }).length })
  }

  @Field(() => String, { description: 'The group.' })
  name!: string

  @Field(() => Int, { description: 'Its labelled units.' })
  n!: number

  @Field(() => Int, { description: 'Their subjects.' })
  subjects!: number

  @Field(() => LazyEstimate, { description: 'Signed as the overall tau is.' })
  tau(): Promise<LazyEstimate> {
    return ifOrdered(this.labels, () => this.labels.study.estimate({ statistic: 'tau', group: this.group }))
  }
}

@ObjectType({ description: 'Whether group or label follows L* more closely, within the two groups of `separation`.' })
export class TauComparison {
  constructor(private readonly labels: LabelStudy) {}

  @Field(() => Int, { description: 'The labelled units in those two groups.' })
  n(): number {
    return inPair(this.labels.study.sample, this.labels.study.rowsOf()).length
  }

  @Field(() => LazyEstimate, { description: "The group's tau-b, with the darker group as 0 and the lighter as 1." })
  attribute(): Promise<LazyEstimate> {
    return byGroups(this.labels.study, { statistic: 'groupTau' })
  }

  @Field(() => LazyEstimate, { description: "The label's tau-b, on the same units." })
  source(): Promise<LazyEstimate> {
    return this.needingOrder('pairTau')
  }

  @Field(() => LazyEstimate, {
    description: '|attribute| - |source|: positive if the group follows L* more closely than the label does.',
  })
  difference(): Promise<LazyEstimate> {
    return this.needingOrder('tauDifference')
  }

  private needingOrder(statistic: ValidityFigure['statistic']): Promise<LazyEstimate> {
    return ifOrdered(this.labels, () => byGroups(this.labels.study, { statistic }))
  }
}

@ObjectType({ description: 'Least-squares models of L*, with label and group as factors, on the units in any group.' })
export class NestedModels {
  constructor(private readonly labels: LabelStudy) {}

  @Field(() => Int, { description: 'The labelled units that have a group.' })
  n(): number {
    return withGroup(this.labels.study.sample, this.labels.study.rowsOf()).length
  }

  @Field(() => LazyEstimate, { description: 'R² of the label alone.' })
  source(): Promise<LazyEstimate> {
    return byGroups(this.labels.study, { statistic: 'categoryRSquared' })
  }

  @Field(() => LazyEstimate, { description: 'R² of the group alone.' })
  attribute(): Promise<LazyEstimate> {
    return byGroups(this.labels.study, { statistic: 'groupRSquared' })
  }

  @Field(() => LazyEstimate, { description: 'R² of both, without an interaction.' })
  both(): Promise<LazyEstimate> {
    return byGroups(this.labels.study, { statistic: 'bothRSquared' })
  }

  @Field(() => SubjectTest, { description: 'F for adding the group to the label.' })
  async addingAttribute(): Promise<SubjectTest> {
    const { n, addingGroup } = await testsOf(this.labels)
    return fTest(this.labels.study, n, addingGroup)
  }

  @Field(() => SubjectTest, { description: 'F for adding the label to the group.' })
  async addingSource(): Promise<SubjectTest> {
    const { n, addingCategory } = await testsOf(this.labels)
    return fTest(this.labels.study, n, addingCategory)
  }
}

@ObjectType({
  description:
    "A label source against measured lightness. Each labelled image or subject has its subject's reference colour. Intervals resample subjects.",
})
export class LabelValidity extends Coverage {
  constructor(readonly labels: LabelStudy) {
    super()
    const { source, members, exclusions, study, reference } = labels
    const excluded = exclusions.reduce((sum, { count }) => sum + count, 0)
    const subjects = study.sample.subjects.starts.length - 1
    const names = { variable: variableOf(source), reference: reference.name }
    Object.assign(this, { unit: source.unit, n: members.length, excluded, exclusions, subjects }, names)
  }

  @Field(() => Int, { description: 'The subjects of the `n` units.' })
  subjects!: number

  @Field(() => String, { description: 'What the labels are of.' })
  variable!: string

  @Field(() => String, { description: 'The reference, in words.' })
  reference!: string

  @Field(() => [CategoryLightness], { description: 'In the order of the scale, with those that nobody has.' })
  categories(): CategoryLightness[] {
    return this.labels.buckets.map(({ name }, category) => new CategoryLightness(this.labels.study, category, name))
  }

  @Field(() => LazyEstimate, { description: "Kendall's tau-b with L*: negative if later categories are darker." })
  tau(): Promise<LazyEstimate> {
    return ifOrdered(this.labels, () => this.labels.study.estimate({ statistic: 'tau' }))
  }

  @Field(() => LazyEstimate, { description: 'The share of the variance of L* that the label, as a factor, explains.' })
  rSquared(): Promise<LazyEstimate> {
    return this.labels.study.estimate({ statistic: 'rSquared' })
  }

  @Field(() => [GroupTau], { description: 'Tau within each group of `by`.' })
  withinGroups(): GroupTau[] {
    return this.labels.study.groups.map((_, group) => new GroupTau(this.labels, group))
  }

  @Field(() => TauComparison, { description: "The group's tau against the label's." })
  tauComparison(): TauComparison {
    return new TauComparison(this.labels)
  }

  @Field(() => SubjectTest, { description: "Pearson's test of label against group, without Yates's correction." })
  async chiSquared(): Promise<SubjectTest> {
    const { n, chiSquared } = await testsOf(this.labels)
    if (!chiSquared) return noTest(this.labels.study, n, 'It needs two categories and two groups in use.')
    const { statistic, degreesOfFreedom, p } = chiSquared
    return { n, statistic, degreesOfFreedom: [degreesOfFreedom], pValue: p, reason: null }
  }

  @Field(() => NestedModels, { description: 'What label and group explain, apart and together.' })
  models(): NestedModels {
    return new NestedModels(this.labels)
  }

  @Field(() => GroupSeparation, { description: "The overall threshold, which each category's error rate uses." })
  separation(): GroupSeparation {
    return new GroupSeparation(this.labels.study)
  }

  @Field(() => [Caution], { description: 'Reasons to read the result with care.' })
  cautions(): Promise<Caution[]> {
    return labelCautions(this.labels)
  }
}
