import type { Estimate } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Coverage } from '../analysis/coverage.ts'
import { Control } from '../colours/control.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'

const Role = describedEnum('ConfoundingRole', "A term's part in the simulation.", {
  LIGHTNESS: 'Lightness as measured. True lightness has an effect.',
  GROUP: 'The demographic group, which has none.',
  COVARIATE: 'An attribute that has an effect.',
})
export type Role = keyof typeof Role

const Risk = describedEnum('ConfoundingRisk', 'The risk of reporting an effect of the group that is not there.', {
  LOW: 'The group is kept in under half of the fits, and under 10 points more often than with true lightness.',
  RAISED: 'It is kept in under half, but at least 10 points more often than with true lightness.',
  HIGH: 'It is kept in half of the fits or more.',
})
export type Risk = keyof typeof Risk

@ObjectType('ConfoundingEffect', { description: 'One coefficient of a term.' })
export class Effect {
  @Field(() => String, { description: 'In words, for a page or a report.' })
  name!: string

  @Field(() => String, {
    nullable: true,
    description: "A factor's level, against its first. Null for a number, whose effect is per standard deviation.",
  })
  level!: string | null

  @Field(() => Float, { description: 'The effect that the scores were given.' })
  simulated!: number

  estimate!: Estimate
}

@ObjectType('ConfoundingTerm', { description: 'A term that stepwise selection keeps or drops whole.' })
export class SelectedTerm {
  @Field(() => String, { description: '"lightness", or the name of an attribute or label source.' })
  name!: string

  @Field(() => Role, { description: 'Its part in the simulation.' })
  role!: Role

  selected!: Estimate

  @Field(() => [Effect], { description: 'One for a number, and one for each level of a factor after its first.' })
  effects!: Effect[]
}

@ObjectType('LightnessVersion', { description: 'The fits that saw one version of lightness.' })
export class VersionResult {
  @Field(() => String, { description: 'In words, for a page or a report.' })
  name!: string

  @Field(() => Boolean, { description: 'Whether it is the true lightness from which scores were simulated.' })
  reference!: boolean

  @Field(() => Control, { nullable: true, description: 'Null in a synthetic cohort.' })
  control!: Control | null

  @Field(() => Float, { description: "Pearson's r with true lightness in this cohort, each subject counting once." })
  correlation!: number

  @Field(() => Risk, { description: 'For a study that used this version.' })
  risk!: Risk

  @Field(() => [SelectedTerm], { description: 'Lightness, the group, and then the covariates.' })
  terms!: SelectedTerm[]

  @Field(() => [Caution], { description: "About this version's readings." })
  cautions!: Caution[]
}

@ObjectType('ConfoundingGroup', { description: 'One demographic group of the cohort.' })
export class GroupSize {
  @Field(() => String, { description: 'Its value or bucket.' })
  name!: string

  @Field(() => Int, { description: 'Its subjects.' })
  n!: number
}

@ObjectType('ConfoundingCheck', {
  description:
    'Whether a linear model would blame a demographic group for an effect of lightness, when lightness is measured with error. The scores are always simulated.',
})
export class Check extends Coverage {
  @Field(() => Boolean, { description: "Whether the subjects were made up for a plan, rather than a dataset's." })
  syntheticCohort!: boolean

  @Field(() => [GroupSize], { description: 'The others are compared with the first.' })
  groups!: GroupSize[]

  @Field(() => Float, { description: 'The share of the variance of true lightness that the group explains here.' })
  rSquared!: number

  @Field(() => Float, { description: 'How often AIC keeps a useless factor of so many levels, in a large cohort.' })
  chance!: number

  @Field(() => [VersionResult], { description: 'True lightness, and then each distinct measured version.' })
  versions!: VersionResult[]

  @Field(() => Risk, { description: 'The highest of the measured versions.' })
  risk!: Risk

  @Field(() => String, { description: 'That risk in a few words.' })
  headline!: string

  @Field(() => String, { description: 'What the result means, in plain sentences.' })
  summary!: string

  @Field(() => [Caution], { description: 'Of the check, and of all its versions.' })
  cautions!: Caution[]
}
