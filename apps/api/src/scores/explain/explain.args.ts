import { ArgsType, Field, InputType } from 'type-graphql'
import { Filter, GroupBy } from '../../analysis/filter.types.ts'
import { MAX_LEVELS } from '../../analysis/model-terms.ts'
import { ResamplingInput } from '../../analysis/resampling.types.ts'
import { ColourChoice } from '../../colours/choice.types.ts'

export const MAX_TERMS = 8

@InputType({ description: 'A term of a linear model. Give exactly one of `source` and `attribute`.' })
export class ModelTermInput extends GroupBy {
  @Field(() => Boolean, {
    nullable: true,
    description: `A number, or a factor of at most ${MAX_LEVELS} levels. By default, an attribute without \`bins\` is a number if most of its values, and at least three, are numbers.`,
  })
  numeric?: boolean | null
}

@ArgsType()
@InputType('ExplainScoresInput', { description: 'The arguments of `Dataset.explainScores`.' })
export class ExplainArgs {
  @Field(() => String, { description: 'The name of a score set.' })
  scores!: string

  @Field(() => [ModelTermInput], { nullable: true, description: `At most ${MAX_TERMS}, besides lightness.` })
  terms?: ModelTermInput[] | null

  @Field(() => ColourChoice, { nullable: true, description: "Adds a term: each subject's mean L* in these readings." })
  lightness?: ColourChoice | null

  @Field(() => Filter, {
    nullable: true,
    description: 'Which samples and readings to use. A comparison needs both of its samples.',
  })
  where?: Filter | null

  @Field(() => ResamplingInput, {
    nullable: true,
    description: 'The replicates of stepwise selection. Its `level` also holds for intervals and tests.',
  })
  resampling?: ResamplingInput | null
}
