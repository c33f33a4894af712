import { Field, Int, ObjectType, registerEnumType } from 'type-graphql'

export const LEFT_OUT = {
  REJECTED: 'rejected work',
  UNRATED: 'tasks or images without a rating',
  PREDICTION: "a model's predictions",
  DRAFT: 'drafts',
  SKIP_ANSWERED: 'skips by a rater who also rated the task',
}
export type LeftOutReason = keyof typeof LEFT_OUT
const reasons = Object.keys(LEFT_OUT) as LeftOutReason[]
const Reason = Object.fromEntries(reasons.map((reason) => [reason, reason]))
registerEnumType(Reason, {
  name: 'LeftOutReason',
  description: "What, in another tool's export, is not a rating.",
  valuesConfig: Object.fromEntries(reasons.map((reason) => [reason, { description: `For ${LEFT_OUT[reason]}.` }])),
})

@ObjectType({ description: 'Entries of one kind that an import did not take.' })
export class LeftOut {
  @Field(() => Reason, { description: 'Their kind.' })
  reason!: LeftOutReason

  @Field(() => String, { description: 'Their kind, in words.' })
  description!: string

  @Field(() => Int, { description: 'How many.' })
  count!: number
}

@ObjectType({ description: 'The ratings in an imported file.' })
export class ImportedPanel {
  @Field(() => String, { description: 'The panel that they go into.' })
  name!: string

  @Field(() => Int, { description: 'Those with a category.' })
  ratings!: number

  @Field(() => Int, { description: 'Those without.' })
  abstentions!: number

  @Field(() => Int, { description: '0 for a table of counts.' })
  raters!: number

  @Field(() => Int, { nullable: true, description: 'The abstentions that are skipped tasks. Null for a table.' })
  skips?: number

  @Field(() => [LeftOut], { nullable: true, description: "What another tool's export held besides. Null for a table." })
  leftOut?: LeftOut[]
}

@ObjectType({ description: 'The predictions in an imported file.' })
export class ImportedPredictions {
  @Field(() => String, { description: 'The prediction set that they go into.' })
  name!: string

  @Field(() => Int, { description: 'Images with both a prediction and a truth.' })
  count!: number

  @Field(() => Int, { nullable: true, description: 'Those whose truth is positive. Null for classes.' })
  positives!: number | null

  @Field(() => Int, { nullable: true, description: 'Classes that are predicted or true. Null for scores.' })
  classCount!: number | null

  @Field(() => Int, { description: 'Images that lack one of the two. The warnings say which, and why.' })
  leftOut!: number
}

@ObjectType({ description: 'The readings in the imported files.' })
export class ImportedReadings {
  @Field(() => String, { description: 'The reading set that they go into.' })
  name!: string

  @Field(() => Int, { description: 'How many. Rows that repeat one another count once.' })
  count!: number
}

@ObjectType({ description: 'The comparisons in the imported files.' })
export class ImportedScores {
  @Field(() => String, { description: 'The score set that they make.' })
  name!: string

  @Field(() => Int, { description: 'Mated comparisons that are kept.' })
  mated!: number

  @Field(() => Int, { description: 'Non-mated comparisons that are kept.' })
  nonMated!: number

  @Field(() => Int, { description: 'The samples in those. 0 for plain lists.' })
  samples!: number

  @Field(() => Int, { description: 'Comparisons of a sample with itself, which are left out.' })
  selfComparisons!: number

  @Field(() => Int, { description: 'Comparisons without a score, which are left out.' })
  failed!: number

  @Field(() => Int, { description: 'Kept comparisons beyond the first of their pair, in either order.' })
  repeated!: number

  @Field(() => Int, { description: 'Those that are left out instead, on request.' })
  repeatsDropped!: number

  @Field(() => String, { description: 'What makes a pair mated, in words.' })
  matedRule!: string
}

@ObjectType({ description: 'What an import did or, in a dry run, would do.' })
export class ImportSummary {
  @Field(() => Boolean, { description: 'Whether it was a dry run, which stores nothing.' })
  dryRun!: boolean

  @Field(() => Int, { description: 'Rows or files read.' })
  rows!: number

  @Field(() => Int, { description: 'Keys that the dataset already had.' })
  keysMatched!: number

  @Field(() => Int, { description: 'Keys that were new.' })
  keysCreated!: number

  @Field(() => Int, {
    description:
      'Labels, ratings, counts, predictions, readings, scores, attribute values, subjects and files where there was none.',
  })
  valuesAdded!: number

  @Field(() => Int, { description: 'Those that superseded a different one.' })
  valuesReplaced!: number

  @Field(() => Int, { description: 'Those that were already stored.' })
  valuesUnchanged!: number

  @Field(() => Boolean, { description: 'False if the dataset already held all of it.' })
  changed!: boolean

  @Field(() => [String], { description: 'The label sources in the file.' })
  sources!: string[]

  @Field(() => ImportedPanel, { nullable: true, description: 'Null unless ratings were imported.' })
  panel?: ImportedPanel | null

  @Field(() => ImportedPredictions, { nullable: true, description: 'Null unless predictions were imported.' })
  predictions?: ImportedPredictions | null

  @Field(() => ImportedReadings, { nullable: true, description: 'Null unless readings were imported.' })
  readings?: ImportedReadings | null

  @Field(() => ImportedScores, { nullable: true, description: 'Null unless scores were imported.' })
  scores?: ImportedScores | null

  @Field(() => [String], { description: 'What may be a mistake, and what was passed over.' })
  warnings!: string[]
}
