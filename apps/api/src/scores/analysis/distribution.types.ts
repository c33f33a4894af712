import { type ComparisonKind, type ScoreBin, scoreHistogram, type Similarities } from '@tonemark/core'
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { validate, whole } from '../../platform/validate.ts'
import { oriented, type ScoreSet } from '../score-sets.ts'
import { type ScoredGroup, STEPS_TO_LIST_POINT } from './scored-group.ts'

const MAX_BINS = 500

@ObjectType('ScoreBin', { description: 'One bar of a histogram of scores.' })
class ScoreBinType implements ScoreBin {
  @Field(() => Float, { description: 'It holds the scores from this.' })
  from!: number

  @Field(() => Float, { description: 'Up to this, which only the last bar includes.' })
  to!: number

  @Field(() => Int, { description: 'Their number.' })
  count!: number
}

/** The ends of some similarities, as scores. */
const endsOf = (ascending: Float64Array, set: ScoreSet): number[] =>
  ascending.length === 0 ? [] : [oriented(set, ascending[0]!), oriented(set, ascending.at(-1)!)].sort((a, b) => a - b)

@ObjectType({ description: "One kind of score in one group, in the set's own direction." })
export class ScoreDistribution {
  private readonly scores: Float64Array

  constructor(
    private readonly group: ScoredGroup,
    private readonly kind: ComparisonKind,
    private readonly overall: Similarities,
  ) {
    this.scores = group.similarities[kind]
    const [min = null, max = null] = endsOf(this.scores, group.question.set)
    Object.assign(this, { count: this.scores.length, min, max })
  }

  @Field(() => Int, { description: 'Its comparisons.' })
  count!: number

  @Field(() => Float, { nullable: true, description: 'The lowest score. Null without any, as are the others.' })
  min!: number | null

  @Field(() => Float, { nullable: true, description: 'The highest score.' })
  max!: number | null

  @Field(() => Float, { nullable: true, description: 'The mean score.' })
  async mean(): Promise<number | null> {
    return this.count === 0 ? null : oriented(this.group.question.set, (await this.group.spread(this.kind)).mean)
  }

  @Field(() => Float, { nullable: true, description: 'The standard deviation, with `count` in the denominator.' })
  async sd(): Promise<number | null> {
    return this.count === 0 ? null : (await this.group.spread(this.kind)).sd
  }

  @Field(() => [ScoreBinType], { description: 'Equal bars, with the same edges for both kinds and every group.' })
  histogram(
    @Arg('bins', () => Int, { defaultValue: 50, description: `At most ${MAX_BINS}.` }) bins: number,
  ): ScoreBin[] {
    const { set, workload } = this.group.question
    workload.chargeListing(validate(whole(1, MAX_BINS), bins, 'bins') * STEPS_TO_LIST_POINT)
    const ends = [...endsOf(this.overall.mated, set), ...endsOf(this.overall.nonMated, set)]
    return ends.length === 0
      ? []
      : scoreHistogram(this.scores, oriented(set, 1), [Math.min(...ends), Math.max(...ends)], bins)
  }
}
