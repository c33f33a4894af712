import { ArgsType, Field } from 'type-graphql'
import { z } from 'zod'
import type { NewPredictionSet } from '../imports/change.ts'
import { ImageTableArgs } from '../imports/table-import.ts'
import { nameRule, proseRule, validate } from '../platform/validate.ts'
import { spellings } from './binary-truth.ts'
import { MAX_CLASSES } from './class-column.ts'

@ArgsType()
export class ImportPredictionsArgs extends ImageTableArgs {
  @Field(() => String, { description: "The set's name. If the dataset has it already, the predictions join it." })
  name!: string

  @Field(() => String, {
    nullable: true,
    description: 'The column of scores, which are higher for a positive. Give this or `predicted`.',
  })
  score?: string | null

  @Field(() => String, { nullable: true, description: 'The column of predicted classes, for a multi-class model.' })
  predicted?: string | null

  @Field(() => String, { description: 'The column that says whether an image is positive, or gives its true class.' })
  truth!: string

  @Field(() => [String], {
    nullable: true,
    description: 'The values of `truth` that are positive. Not needed for 0/1, true/false or yes/no.',
  })
  positive?: string[] | null

  @Field(() => [String], {
    nullable: true,
    description: 'The values that are negative, by default all others. Rows with any further value are left out.',
  })
  negative?: string[] | null

  @Field(() => String, { nullable: true, description: "The column of the keys of the images' subjects." })
  subject?: string | null

  @Field(() => String, {
    nullable: true,
    description: 'What a paper should say of the model. It replaces an older note.',
  })
  note?: string | null
}

const valuesRule = z
  .array(nameRule)
  .max(MAX_CLASSES, `must have at most ${MAX_CLASSES} values`)
  .nullish()
  .transform((values) => [...new Set(values)])

const rule = z
  .object({
    name: nameRule.normalize(),
    score: z.string().nullish(),
    predicted: z.string().nullish(),
    positive: valuesRule,
    negative: valuesRule,
    note: proseRule.nullish(),
  })
  .refine(({ score, predicted }) => (score == null) !== (predicted == null), {
    path: ['score'],
    error: 'give either a column of scores (--score) or one of predicted classes (--predicted)',
  })
  .refine(({ predicted, positive, negative }) => predicted == null || positive.length + negative.length === 0, {
    path: ['positive'],
    error: 'is for scores. Predicted classes are compared with the true ones as they are',
  })
  .refine(({ positive, negative }) => negative.length === 0 || positive.length > 0, {
    path: ['positive'],
    error: 'must be named too, if the negative values are',
  })
  .refine(
    ({ positive, negative }) =>
      spellings([...positive, ...negative]).size === spellings(positive).size + spellings(negative).size,
    {
      path: ['negative'],
      error: 'must not have a value that is also positive',
    },
  )

/** Checks the arguments, and gives the set that they describe. */
export function setOf(args: ImportPredictionsArgs): NewPredictionSet {
  const { name, score, positive, negative, note } = validate(rule, args)
  return { name, kind: score == null ? 'CLASSES' : 'SCORES', positive, negative, note: note || undefined }
}
