import { PAPER_COHORT, PAPER_SCORE_MODEL, type Resampling, type ScoreModel } from '@tonemark/core'
import { ArgsType, Field, Float, InputType, Int } from 'type-graphql'
import { z } from 'zod'
import { Filter, GroupBy } from '../analysis/filter.types.ts'
import { MAX_LEVELS } from '../analysis/model-terms.ts'
import { resolveResampling } from '../analysis/resampling.ts'
import { ResamplingInput } from '../analysis/resampling.types.ts'
import { Unit } from '../analysis/unit.ts'
import { ColourChoice } from '../colours/choice.types.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { validate } from '../platform/validate.ts'

export const LIMITS = { versions: 8, covariates: 6, levels: MAX_LEVELS, leastPlanned: 10, mostPlanned: 10_000 }

export const PerSubject = describedEnum('SubjectLightness', 'What stands for a subject who has several readings.', {
  ONE_READING: 'One, drawn anew each time, as in a study with one photo of each person.',
  MEAN: 'Their mean, as in a study that averages as many readings as these.',
})
export type PerSubject = keyof typeof PerSubject

@InputType({ description: 'An attribute that affects the simulated scores, such as age or gender.' })
export class Covariate {
  @Field(() => String, { description: 'Its name.' })
  attribute!: string

  @Field(() => Unit, { nullable: true, description: 'Needed only if images and subjects both have that name.' })
  of?: Unit | null

  @Field(() => Boolean, {
    nullable: true,
    description: `A number, or a factor of at most ${LIMITS.levels} levels. By default a number if most of its values, and at least three, are numbers.`,
  })
  numeric?: boolean | null
}

@ArgsType()
@InputType({ description: 'What both kinds of confounding check take.' })
abstract class SimulationArgs {
  @Field(() => Float, {
    nullable: true,
    defaultValue: PAPER_SCORE_MODEL.effect,
    description:
      "On the score, from 0 to 1,000: of one standard deviation of lightness or a numeric covariate, and of a factor's last level over its first.",
  })
  effect?: number | null

  @Field(() => Float, {
    nullable: true,
    defaultValue: PAPER_SCORE_MODEL.noise,
    description: "The standard deviation of the scores' noise: at least a thousandth of `effect`, and at most 1,000.",
  })
  noise?: number | null

  @Field(() => ResamplingInput, { nullable: true, description: 'The replicates, their seed and the intervals.' })
  resampling?: ResamplingInput | null
}

@ArgsType()
@InputType('ConfoundingCheckInput', { description: 'The arguments of `Dataset.confoundingCheck`.' })
export class CheckArgs extends SimulationArgs {
  @Field(() => ColourChoice, { description: "True lightness is each subject's mean L* in these readings." })
  reference!: ColourChoice

  @Field(() => [ColourChoice], { description: `1 to ${LIMITS.versions} measured versions of lightness.` })
  measured!: ColourChoice[]

  @Field(() => GroupBy, { description: `The 2 to ${LIMITS.levels} demographic groups, which have no effect.` })
  group!: GroupBy

  @Field(() => [Covariate], { nullable: true, description: `At most ${LIMITS.covariates}.` })
  covariates?: Covariate[] | null

  @Field(() => PerSubject, { nullable: true, defaultValue: 'ONE_READING', description: 'For the measured versions.' })
  perSubject?: PerSubject | null

  @Field(() => Filter, { nullable: true, description: 'Which readings to use, by their image or subject.' })
  where?: Filter | null
}

@ArgsType()
@InputType('SyntheticConfoundingCheckInput', { description: 'The arguments of `syntheticConfoundingCheck`.' })
export class PlanArgs extends SimulationArgs {
  @Field(() => [Int], {
    nullable: true,
    defaultValue: PAPER_COHORT.groupSizes,
    description: `Of two groups, the darker first: ${LIMITS.leastPlanned} to ${LIMITS.mostPlanned.toLocaleString('en')} subjects each.`,
  })
  groupSizes?: number[] | null

  @Field(() => Float, {
    nullable: true,
    defaultValue: PAPER_COHORT.rSquared,
    description: 'The share of the variance of true lightness that the group explains, from 0 to 0.99.',
  })
  rSquared?: number | null

  @Field(() => [Float], {
    nullable: true,
    defaultValue: PAPER_COHORT.correlations,
    description: `For each of 1 to ${LIMITS.versions} measured versions, its r with true lightness, from 0 to 1.`,
  })
  correlations?: number[] | null
}

export interface Simulation extends ScoreModel {
  resampling: Resampling
}

export const between = (least: number, most: number): z.ZodNumber =>
  z
    .number()
    .min(least, `must be at least ${least}`)
    .max(most, `must be at most ${most.toLocaleString('en')}`)

// With less noise a fit is exact to rounding, and AIC cannot compare exact fits.
const modelRule = z
  .object({ effect: between(0, 1000), noise: between(0.000001, 1000) })
  .refine(({ effect, noise }) => 1000 * noise >= effect, {
    path: ['noise'],
    message: 'must be at least a thousandth of the effect',
  })

export function readSimulation({ effect, noise, resampling }: SimulationArgs): Simulation {
  return {
    ...validate(modelRule, { effect: effect ?? PAPER_SCORE_MODEL.effect, noise: noise ?? PAPER_SCORE_MODEL.noise }),
    resampling: resolveResampling(resampling),
  }
}
