import { Arg, Args, Field, Float, Int, ObjectType } from 'type-graphql'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'
import { type Connection, connectionOf, numericCursor, PageArgs, pageOf } from '../platform/graphql/connection.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { type ComparisonRow, comparisonRows, type SampleRow } from './comparison-rows.ts'
import type { ScoreSet } from './score-sets.ts'

export const ScoreDirection = describedEnum('ScoreDirection', "Which way a matcher's scores run.", {
  SIMILARITY: 'Higher means more alike.',
  DISTANCE: 'Lower means more alike.',
})

@ObjectType({ description: 'One side of a comparison.' })
class ComparedSample implements SampleRow {
  @Field(() => String, { nullable: true, description: 'Null where the file gave only its subject.' })
  name!: string | null

  @Field(() => Boolean, { description: "Whether it is one of the dataset's images, with its name as the key." })
  isImage!: boolean

  @Field(() => String, { nullable: true, description: "Its subject's key." })
  subject!: string | null
}

@ObjectType({ description: "A matcher's score for one pair of samples." })
class ScoredPair implements ComparisonRow {
  place!: number

  @Field(() => ComparedSample, { nullable: true, description: 'Null where the scores came as plain lists.' })
  probe!: ComparedSample | null

  @Field(() => ComparedSample, { nullable: true, description: 'What the probe was compared with.' })
  reference!: ComparedSample | null

  @Field(() => Float, { description: "As it was imported, in the set's direction." })
  score!: number

  @Field(() => Boolean, { description: 'Whether the two truly belong together.' })
  mated!: boolean
}

const ScoredPairConnection = connectionOf(ScoredPair, 'ScoredPair')

@ObjectType('ScoreSet', { description: "A biometric matcher's scores for pairs of samples." })
export class ScoreSetType {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly set: ScoreSet,
  ) {
    Object.assign(this, set)
  }

  @Field(() => String, { description: 'What analyses take as `scores`.' })
  name!: string

  @Field(() => String, { nullable: true, description: 'The matcher.' })
  algorithm!: string | null

  @Field(() => ScoreDirection, { description: 'Whether its scores are similarities or distances.' })
  direction!: keyof typeof ScoreDirection

  @Field(() => Int, { description: 'Comparisons of samples that belong together, also called genuine.' })
  mated!: number

  @Field(() => Int, { description: 'The others, also called impostor.' })
  nonMated!: number

  @Field(() => Int, { description: 'The samples that were compared. 0 where the scores came as plain lists.' })
  samples!: number

  @Field(() => Int, { description: 'Comparisons of a sample with itself, which were left out.' })
  selfComparisons!: number

  @Field(() => Int, { description: 'Comparisons without a score, which were left out.' })
  failed!: number

  @Field(() => Int, { description: 'Comparisons beyond the first of their pair, in either order, that were kept.' })
  repeated!: number

  @Field(() => Int, { description: 'Those that were left out instead, on request.' })
  repeatsDropped!: number

  @Field(() => String, { description: 'What made a pair mated, in words, such as "the same subject".' })
  matedRule!: string

  @Field(() => String, { nullable: true, description: 'What a paper should say of the scores.' })
  note!: string | null

  @Field(() => String, { nullable: true, description: 'The file that it was imported from.' })
  fileName!: string | null

  @Field(() => String, { description: 'Who put it into Tonemark.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When they did.' })
  recordedAt!: Date

  @Field(() => ScoredPairConnection, {
    complexity: SCAN_COST,
    description: 'The mated and then the non-mated, each from the least alike to the most.',
  })
  comparisons(
    @Args(() => PageArgs) page: PageArgs,
    @Arg('mated', () => Boolean, { nullable: true, description: 'Only those of one kind.' }) mated?: boolean | null,
  ): Promise<Connection<ScoredPair>> {
    const { snapshot, set } = this
    const [start, end] = [mated === false ? set.mated : 0, set.mated + (mated ? 0 : set.nonMated)]
    return pageOf(page, {
      count: () => end - start,
      cursorOf: ({ place }) => `${place} ${set.id}`,
      fetch(take, after) {
        const [place, setId = set.id] = after?.split(' ', 2).map(numericCursor) ?? []
        if (setId !== set.id) {
          throw new Refusal('CONFLICT', 'That cursor is of another set, or of scores that have been replaced.', {
            field: 'after',
          })
        }
        const from = Math.max(start, (place ?? -1) + 1)
        return comparisonRows(snapshot, set, from, Math.min(end, from + take))
      },
    })
  }
}
