import type { DrawnGaps, HistogramBin } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import type { Draws } from './draws.ts'

@ObjectType('HistogramBin', { description: 'One bar of a histogram.' })
class HistogramBinType implements HistogramBin {
  @Field(() => Float, { description: 'Its lower edge.' })
  from!: number

  @Field(() => Float, { description: 'Its upper edge.' })
  to!: number

  @Field(() => Int, { description: 'The values between them.' })
  count!: number
}

@ObjectType({
  description: "The gaps of many draws. Images and outcomes stay fixed, so the spread is the labels' alone.",
})
class GapSpread implements Partial<DrawnGaps> {
  @Field(() => Int, { description: 'The draws that have a gap.' })
  draws!: number

  @Field(() => Float, { description: 'Their mean gap.' })
  mean!: number

  @Field(() => Float, { description: 'Its standard deviation.' })
  sd!: number

  @Field(() => Float, { description: 'The lower end of the central `level` of the gaps.' })
  low!: number

  @Field(() => Float, { description: 'The upper end.' })
  high!: number

  @Field(() => Float, { description: "The share of draws in which the audit's highest group stays above its lowest." })
  sameDirection!: number

  @Field(() => [HistogramBinType], { description: 'Of the gaps.' })
  histogram!: HistogramBin[]
}

@ObjectType('DrawnLabels', {
  description:
    'The gap when labels are drawn from their probabilities. That does not undo the shrinking that noise causes.',
})
export class DrawsType implements Draws {
  @Field(() => String, { nullable: true, description: 'Why there is no spread.' })
  reason!: string | null

  @Field(() => String, { nullable: true, description: 'Where the probabilities come from, to follow "drawn from".' })
  basis!: string | null

  @Field(() => GapSpread, { nullable: true, description: 'Over `resamples` draws.' })
  spread!: DrawnGaps | null
}
