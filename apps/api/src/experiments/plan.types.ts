import type { Sizes } from '@tonemark/core'
import { Field, Int, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Exclusion } from '../analysis/coverage.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import type { GroupSupply, Layout, Plan } from './plan.ts'

@ObjectType({ description: 'The images that a group has to draw from.' })
class ExperimentGroup implements GroupSupply {
  @Field(() => String, { description: "Its bucket's name." })
  name!: string

  @Field(() => Int, { description: 'The negative ones.' })
  benign!: number

  @Field(() => Int, { description: 'The positive ones.' })
  malignant!: number

  @Field(() => Int, { description: 'Subjects, or other sets of images that stay together.' })
  subjects!: number
}

@ObjectType({ description: 'One way to choose training images.' })
class ExperimentArm {
  @Field(() => String, { description: "`balanced`, a group's name, or a merged group's." })
  name!: string

  @Field(() => [String], { description: 'Those that it draws from.' })
  groups!: string[]

  @Field(() => Boolean, { description: 'Whether each gives as many images. Otherwise they are pooled.' })
  balanced!: boolean
}

/** What a plan and an experiment both have. */
@ObjectType()
export abstract class ExperimentLayout {
  constructor({ groups, arms, exclusions, cautions }: Layout) {
    Object.assign(this, { groups, exclusions, cautions })
    this.arms = arms.map((arm) => ({ ...arm, groups: arm.groups.map((at) => groups[at]!.name) }))
  }

  @Field(() => [ExperimentGroup], { description: "In their grouping's order." })
  groups!: ExperimentGroup[]

  @Field(() => [ExperimentArm], { description: "The balanced one, each group's own, then the merged ones." })
  arms: ExperimentArm[]

  @Field(() => [Exclusion], { description: 'Images that pass the filter, but cannot be drawn.' })
  exclusions!: Exclusion[]

  @Field(() => [Caution], { description: 'What its results should be read with.' })
  cautions!: Caution[]
}

@ObjectType({ description: 'The sizes of a design.' })
class ExperimentSizes implements Sizes {
  @Field(() => Int, { description: "Each arm's images, with those that validate." })
  trainSize!: number

  @Field(() => Int, { description: "Each group's test images." })
  testSize!: number
}

@ObjectType({ description: "One model's images, by key. Another dataset's key is written `SLUG:KEY`." })
class PlannedRun {
  @Field(() => Int, { description: 'Of the draw.' })
  seed!: number

  @Field(() => String, { description: "The arm's name." })
  arm!: string

  @Field(() => [String], { description: 'It learns from these.' })
  train!: string[]

  @Field(() => [String], { description: 'Its settings and epoch are chosen on these.' })
  validation!: string[]

  @Field(() => [String], { description: 'The same for all arms of a seed.' })
  test!: string[]
}

@ObjectType({ description: 'What an experiment would draw. Nothing is stored.' })
export class ExperimentPlan extends ExperimentLayout {
  constructor(private readonly plan: Plan) {
    super(plan.layout)
    this.problem = plan.problem
    this.largest = plan.largest
  }

  @Field(() => String, { nullable: true, description: 'Why the design does not fit. Null if it does.' })
  problem: string | null

  @Field(() => [ExperimentSizes], {
    description:
      'If it does not: the largest that does with this test size, and with both sizes shrunk alike. Failing both, the one with the most test images.',
  })
  largest: ExperimentSizes[]

  @Field(() => [PlannedRun], {
    description: 'By seed, then by arm. Empty if it does not fit.',
    complexity: 20 * SCAN_COST,
  })
  runs(): PlannedRun[] {
    const keys = (some: number[]): string[] => some.map((at) => this.plan.images[at]!.key)
    return (this.plan.splits ?? []).flatMap(({ seed, test, arms }) =>
      arms.map(({ train, validation }, at) => ({
        ...{ seed, arm: this.arms[at]!.name },
        ...{ train: keys(train), validation: keys(validation), test: keys(test) },
      })),
    )
  }
}
