import type { ExperimentMetric } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { describedEnum } from '../platform/graphql/described-enum.ts'

const ExperimentMetricEnum = describedEnum<ExperimentMetric>('ExperimentMetric', 'What an experiment measures.', {
  AUC: 'The area under the ROC curve.',
  BALANCED_ACCURACY: 'The mean of sensitivity and specificity, at a threshold of 0.5.',
  ECE: 'The expected calibration error, in ten bins. Lower is better.',
})

@ObjectType({ description: "One arm's models on one test group." })
export class ExperimentCell {
  @Field(() => String, { description: 'The test group.' })
  group!: string

  @Field(() => Float, { description: 'Over the seeds.' })
  mean!: number

  @Field(() => Float, { nullable: true, description: 'Their standard deviation. Null with one seed.' })
  sd!: number | null

  @Field(() => [Float], { description: 'Of each seed.' })
  values!: number[]
}

@ObjectType({ description: "One arm's models on each test group." })
export class ExperimentRow {
  @Field(() => String, { description: "The arm's name." })
  arm!: string

  @Field(() => [ExperimentCell], { description: 'In the order of the groups.' })
  cells!: ExperimentCell[]
}

@ObjectType({ description: 'A two-tailed t-test.' })
export class TTest {
  @Field(() => Float, { description: 'The statistic.' })
  t!: number

  @Field(() => Int, { description: 'Its degrees of freedom.' })
  df!: number

  @Field(() => Float, { description: 'Not adjusted for the number of tests.' })
  p!: number
}

@ObjectType({ description: 'Two arms on one test group. A test is null with one seed, or where nothing varies.' })
export class ArmComparison {
  @Field(() => String, { description: 'The test group.' })
  group!: string

  @Field(() => String, { description: "The group's own arm, or a merged one." })
  arm!: string

  @Field(() => String, { description: "For a group's own arm, the balanced one. For a merged arm, the group's own." })
  baseline!: string

  @Field(() => Float, { description: "The arm's mean less the baseline's." })
  difference!: number

  @Field(() => TTest, { nullable: true, description: "Student's test, which takes the runs to be independent." })
  independent!: TTest | null

  @Field(() => TTest, { nullable: true, description: 'Paired by seed, since a seed has one test set.' })
  paired!: TTest | null

  @Field(() => TTest, { nullable: true, description: "Nadeau and Bengio's, which allows for seeds sharing images." })
  corrected!: TTest | null
}

@ObjectType({ description: 'One metric of every arm on every test group.' })
export class ExperimentTable {
  @Field(() => ExperimentMetricEnum, { description: 'Which.' })
  metric!: ExperimentMetric

  @Field(() => [ExperimentRow], { description: 'In the order of the arms.' })
  rows!: ExperimentRow[]

  @Field(() => Float, { description: "The highest of the balanced arm's means, less the lowest." })
  balancedGap!: number

  @Field(() => Float, { description: "The same across each group's own arm on that group." })
  perGroupGap!: number

  @Field(() => [ArmComparison], { description: "Each group's own arm, and then each merged one." })
  comparisons!: ArmComparison[]
}

@ObjectType({ description: 'What an experiment found, over the seeds whose arms are all finished.' })
export class ExperimentResults {
  @Field(() => [Int], { description: 'Those seeds.' })
  seeds!: number[]

  @Field(() => [ExperimentTable], { description: 'AUC, balanced accuracy and ECE.' })
  tables!: ExperimentTable[]

  @Field(() => String, { description: 'How to read the tests.' })
  note!: string
}
