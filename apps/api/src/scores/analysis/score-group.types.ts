import {
  type CurvePoint,
  curveThresholds,
  equalError,
  MIN_CURVE_POINTS,
  ratesAt,
  type Similarities,
  thresholdAtFmr,
} from '@tonemark/core'
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../../analysis/estimate.ts'
import { NamedGroup } from '../../analysis/group.types.ts'
import { STEPS_TO_LIST_ITEM } from '../../analysis/workload.ts'
import { validate, whole } from '../../platform/validate.ts'
import { oriented } from '../score-sets.ts'
import { ScoreDistribution } from './distribution.types.ts'
import { Identification } from './identification.types.ts'
import { shareRule } from './operating-point.ts'
import type { ScoredGroup } from './scored-group.ts'

const DEFAULT_POINTS = 200
const MAX_POINTS = 2000
/** Each point of a curve is a search whose every step is a search. */
const STEPS_TO_PLACE_POINT = 30_000

@ObjectType('ErrorCurvePoint', { description: 'One point of a DET curve. The ROC curve plots 1 minus `fnmr`.' })
class CurvePointType implements CurvePoint {
  @Field(() => Float, { description: "In the set's own direction." })
  threshold!: number

  @Field(() => Float, { description: 'The false match rate there.' })
  fmr!: number

  @Field(() => Float, { description: 'The false non-match rate there.' })
  fnmr!: number
}

/** The fields that name a group of samples. */
@ObjectType()
export abstract class SampleGroup extends NamedGroup {
  constructor(protected readonly group: ScoredGroup) {
    super()
    group.question.workload.chargeListing(STEPS_TO_LIST_ITEM)
    Object.assign(this, { name: group.name, ungrouped: group.ungrouped })
  }

  @Field(() => Boolean, { description: 'Whether it may enter a gap: it is a group, and has `minGroupSize` subjects.' })
  compared(): Promise<boolean> {
    return this.group.compared()
  }
}

@ObjectType({ description: 'The comparisons whose two samples are both in one group.' })
export class ScoreGroup extends SampleGroup {
  constructor(
    group: ScoredGroup,
    private readonly overall: Similarities,
  ) {
    super(group)
  }

  @Field(() => Int, { nullable: true, description: 'Those that have a sample in it. Null for plain lists.' })
  subjects(): Promise<number | null> {
    return this.group.subjects()
  }

  @Field(() => Int, { nullable: true, description: 'Its samples. Null for plain lists.' })
  samples(): number | null {
    return this.group.samples()
  }

  @Field(() => ScoreDistribution, { description: 'Its mated, or genuine, scores.' })
  mated(): ScoreDistribution {
    return new ScoreDistribution(this.group, 'mated', this.overall)
  }

  @Field(() => ScoreDistribution, { description: 'Its non-mated, or impostor, scores.' })
  nonMated(): ScoreDistribution {
    return new ScoreDistribution(this.group, 'nonMated', this.overall)
  }

  @Field(() => LazyEstimate, {
    description: 'The equal error rate: the mean of FMR and FNMR at the observed score where they are closest.',
  })
  eer(): LazyEstimate {
    return this.group.estimate({ name: 'eer' })
  }

  @Field(() => Float, { nullable: true, description: 'That score. Null without both kinds of comparison.' })
  eerThreshold(): number | null {
    return this.group.whyNot() ? null : oriented(this.group.question.set, equalError(this.group.similarities).threshold)
  }

  @Field(() => LazyEstimate, { description: 'How many standard deviations apart the mated and non-mated means lie.' })
  dPrime(): Promise<LazyEstimate> {
    return this.group.dPrime()
  }

  @Field(() => LazyEstimate, { description: "The FNMR at the group's own `thresholdAt`." })
  fnmrAt(@Arg('fmr', () => Float) fmr: number): LazyEstimate {
    return this.group.estimate({ name: 'fnmrAt', fmr: validate(shareRule, fmr, 'fmr') })
  }

  @Field(() => Float, {
    nullable: true,
    description: 'The most lenient threshold whose FMR is at most this. Null without both kinds of comparison.',
  })
  thresholdAt(@Arg('fmr', () => Float) fmr: number): number | null {
    validate(shareRule, fmr, 'fmr')
    return this.group.whyNot() ? null : oriented(this.group.question.set, thresholdAtFmr(this.group.similarities, fmr))
  }

  @Field(() => [CurvePointType], {
    description:
      'From accepting everything to accepting nothing: every observed score if they fit, and otherwise scores evenly along the DET curve. Each point is exact. Empty without both kinds of comparison.',
  })
  curve(
    @Arg('points', () => Int, {
      defaultValue: DEFAULT_POINTS,
      description: `The most to give, from ${MIN_CURVE_POINTS} to ${MAX_POINTS}.`,
    })
    points: number,
  ): CurvePoint[] {
    const { similarities, question } = this.group
    question.workload.chargeListing(
      validate(whole(MIN_CURVE_POINTS, MAX_POINTS), points, 'points') * STEPS_TO_PLACE_POINT,
    )
    if (this.group.whyNot()) return []
    return curveThresholds(similarities, points).map((threshold) => ({
      ...ratesAt(similarities, threshold),
      threshold: oriented(question.set, threshold),
    }))
  }

  @Field(() => Identification, { nullable: true, description: 'How its probes rank. Null for plain lists.' })
  async identification(): Promise<Identification | null> {
    const { question, partition, index } = this.group
    return question.set.samples === 0 ? null : new Identification(question, (await partition.ranks())[index]!)
  }
}
