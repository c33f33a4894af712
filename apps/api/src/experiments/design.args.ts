import { SMALLEST_SIZES } from '@tonemark/core'
import { Field, Float, InputType, Int, ObjectType } from 'type-graphql'
import { z } from 'zod'
import { Filter } from '../analysis/filter.types.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { whole } from '../platform/validate.ts'

@InputType({ description: 'The images that one dataset gives to an experiment, with their groups and classes.' })
export class ExperimentImagesInput {
  @Field(() => String, { description: 'The label source of the groups.' })
  source!: string

  @Field(() => String, { nullable: true, description: "A name or ranges; without it, the scale's default." })
  grouping?: string | null

  @Field(() => String, { description: 'The attribute that holds the diagnosis.' })
  target!: string

  @Field(() => [String], { description: 'Its values that are malignant.' })
  positive!: string[]

  @Field(() => [String], { defaultValue: [], description: 'Those that are benign; by default, all others.' })
  negative!: string[]

  @Field(() => String, {
    nullable: true,
    description: 'An attribute, such as a lesion. Images that share its value never cross a split.',
  })
  together?: string | null

  @Field(() => Filter, { nullable: true, description: 'Which images to use.' })
  where?: Filter | null
}

@InputType({ description: "Another dataset's images. Its grouping must have the same bucket names." })
export class OtherImagesInput extends ExperimentImagesInput {
  @Field(() => String, { description: 'Its slug.' })
  dataset!: string
}

@InputType({ description: "What a granularity experiment draws. The defaults are its paper's." })
export class ExperimentDesignInput extends ExperimentImagesInput {
  @Field(() => [OtherImagesInput], { defaultValue: [], description: 'Further datasets to pool with this one.' })
  others!: OtherImagesInput[]

  @Field(() => [String], {
    nullable: true,
    description:
      'Coarser groupings, or `all`. Each bucket that unites groups is an arm. By default, the first two of three or more ordered groups are merged.',
  })
  merged?: string[] | null

  @Field(() => Int, { defaultValue: 165, description: "Each arm's images, of which a fifth validate." })
  trainSize!: number

  @Field(() => Int, { defaultValue: 50, description: "Each group's test images." })
  testSize!: number

  @Field(() => Int, { defaultValue: 20, description: 'How often all is drawn and trained anew.' })
  seeds!: number

  @Field(() => Int, { defaultValue: 1, description: 'The others follow it.' })
  firstSeed!: number
}

export const designRule = z.object({
  others: z.array(z.unknown()).max(9, 'must name at most 9 datasets'),
  merged: z.array(z.string()).max(10, 'must name at most 10 groupings').nullish(),
  trainSize: whole(SMALLEST_SIZES.trainSize, 20_000),
  testSize: whole(SMALLEST_SIZES.testSize, 5000),
  seeds: whole(1, 100),
  firstSeed: whole(0, 1_000_000_000),
})

const TrainingModeEnum = describedEnum('TrainingMode', 'How much of a network learns.', {
  FULL: 'All of it, as in the paper. It needs a GPU.',
  HEAD: 'Only a linear head, on cached features. A CPU will do.',
})

@ObjectType({ description: "How an experiment's networks are trained." })
@InputType('TrainingSettingsInput', { description: "How networks are trained. The defaults are the paper's." })
export class TrainingSettings {
  @Field(() => String, { defaultValue: 'densenet161', description: 'A model of timm, such as `resnet18.a1_in1k`.' })
  model!: string

  @Field(() => Boolean, { defaultValue: true, description: 'Otherwise it starts from random weights.' })
  pretrained!: boolean

  @Field(() => String, {
    nullable: true,
    description: "A file in the server's folder of weights, in place of timm's pretrained ones.",
  })
  weights?: string | null

  @Field(() => TrainingModeEnum, { defaultValue: TrainingModeEnum.FULL, description: 'How much of it learns.' })
  mode!: keyof typeof TrainingModeEnum

  @Field(() => Int, { defaultValue: 100, description: 'The best of them is chosen by validation accuracy.' })
  epochs!: number

  @Field(() => [Int], { defaultValue: [16, 32, 64], description: 'Each is tried with each learning rate.' })
  batchSizes!: number[]

  @Field(() => [Float], { defaultValue: [0.0005, 0.0003, 0.0001], description: "Adam's." })
  learningRates!: number[]

  @Field(() => Int, { defaultValue: 224, description: 'Photos are stretched to a square of so many pixels.' })
  imageSize!: number
}

const grid = <Value>(rule: z.ZodType<Value>): z.ZodType<Value[]> =>
  z.array(rule).min(1, 'must not be empty').max(10, 'must have at most 10 values')

export const trainingRule = z
  .object({
    model: z.string().regex(/^\w{1,100}(\.[\w-]{1,100})?$/, 'must be a name of timm, such as resnet18.a1_in1k'),
    pretrained: z.boolean(),
    weights: z
      .string()
      .regex(/^\w[\w.-]{0,200}$/, 'must be the name of a file, without folders')
      .nullable()
      .default(null),
    mode: z.enum(['FULL', 'HEAD']),
    epochs: whole(1, 1000),
    batchSizes: grid(whole(2, 512)),
    learningRates: grid(z.number().positive('must be above 0').max(1, 'must be at most 1')),
    imageSize: whole(32, 1024),
  })
  .refine(({ weights, pretrained }) => pretrained || !weights, {
    path: ['weights'],
    error: 'cannot be given for a network that starts from random ones',
  })
