import { type ColourSpace, DEFAULT_RESAMPLING, DEFAULT_SAME_RANGE } from '@tonemark/core'
import { ArgsType, Field, Float, Int } from 'type-graphql'
import { Filter } from '../../analysis/filter.types.ts'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import type { ModelChoice } from './stored-models.ts'

export const MAX_FOLDS = 10

export const ColourSpaceEnum = describedEnum<ColourSpace>(
  'ColourSpace',
  'The coordinates of a pixel in an iris model.',
  {
    RGB: 'sRGB, from 0 to 255.',
    HSV: 'Saturation times the cosine and the sine of hue, and value, each from 0 to 100.',
    CIELAB: 'Under D65.',
    CIELUV: 'Under D65.',
  },
)

const EvaluationEnum = describedEnum('IrisEvaluationMethod', 'How subjects are split to test a model.', {
  CROSS_VALIDATION: 'Each fold is tested in turn, so every photo is tested once.',
  THREE_TO_ONE: 'Three quarters train, and one quarter is tested.',
})

@ArgsType()
export class TrainIrisArgs {
  @Field(() => String, { description: "The model's name. If it is taken, this becomes its next version." })
  name!: string

  @Field(() => String, {
    description: 'The labels: a source on the scale `iris`, or on your own scale of eye colours.',
  })
  source!: string

  @Field(() => Filter, { nullable: true, description: 'Which images to use. By default, all that have a label.' })
  where?: Filter | null

  @Field(() => ColourSpaceEnum, {
    defaultValue: ColourSpaceEnum.RGB,
    description: 'Of the stored model. All four are tested.',
  })
  space!: ColourSpace

  @Field(() => EvaluationEnum, { defaultValue: EvaluationEnum.CROSS_VALIDATION, description: 'How it is tested.' })
  evaluation!: keyof typeof EvaluationEnum

  @Field(() => Int, { defaultValue: 5, description: `For cross-validation: from 2 to ${MAX_FOLDS}.` })
  folds!: number

  @Field(() => Int, {
    defaultValue: DEFAULT_RESAMPLING.seed,
    description: 'The same data and seed give the same split.',
  })
  seed!: number

  @Field(() => Float, {
    defaultValue: DEFAULT_SAME_RANGE,
    description: 'How far the shares of brown and green may differ for the vote rule that then gives green.',
  })
  sameRange!: number

  @Field(() => Boolean, { defaultValue: false, description: 'Correct each eye for the light, by its sclera.' })
  sclera!: boolean

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Learn only from drawn regions. All eyes are still tested.',
  })
  drawnOnly!: boolean
}

@ArgsType()
export class ModelArgs implements ModelChoice {
  @Field(() => String, { description: "The model's name." })
  model!: string

  @Field(() => Int, { nullable: true, description: 'By default, the latest.' })
  version?: number | null
}

@ArgsType()
export class CopyModelArgs extends ModelArgs {
  @Field(() => String, { description: 'The slug of the dataset that has the model. You must be allowed to read it.' })
  from!: string

  @Field(() => String, { nullable: true, description: "The copy's name. By default, the model's." })
  name?: string | null
}

@ArgsType()
export class ClassifyIrisesArgs extends ModelArgs {
  @Field(() => String, { description: 'The name of the label source that is made.' })
  source!: string

  @Field(() => Boolean, { defaultValue: false, description: 'Check and count, but store nothing.' })
  dryRun!: boolean

  @Field(() => Boolean, { defaultValue: false, description: 'Revise a source that an iris model made before.' })
  replace!: boolean
}
