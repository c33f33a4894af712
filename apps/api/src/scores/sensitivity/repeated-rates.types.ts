import { Field, Float, Int, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../../analysis/estimate.ts'
import { UnderGrouping, UnderSource } from '../../audits/sensitivity/repeated-gaps.types.ts'
import { ScoreDisparityType } from '../analysis/operating-point.types.ts'
import type { ErrorGap } from './error-gap.ts'

@ObjectType({ description: 'One group, in the error rate that is examined.' })
export class GroupErrorRate {
  @Field(() => String, { description: "The group's name." })
  name!: string

  @Field(() => Boolean, { description: 'Whether it has enough subjects to enter a gap.' })
  compared!: boolean

  @Field(() => Int, { description: 'Those with a sample in it.' })
  subjects!: number

  @Field(() => Int, { description: 'Its mated comparisons for FNMR, and its non-mated ones for FMR.' })
  comparisons!: number

  @Field(() => Int, { description: 'Those that the matcher gets wrong.' })
  errors!: number

  @Field(() => LazyEstimate, { description: 'Their share.' })
  rate!: LazyEstimate
}

@ObjectType({ description: 'One error rate by group, under one labelling.' })
export class RatesByGroup {
  constructor(private readonly gap: ErrorGap) {}

  @Field(() => Int, { description: 'The samples that have a group.' })
  samples(): number {
    return this.gap.samples()
  }

  @Field(() => [GroupErrorRate], { description: 'Those that have a sample.' })
  groups(): GroupErrorRate[] {
    return this.gap.counts.map((group, at) => ({ ...group, rate: this.gap.rate(at) }))
  }

  @Field(() => Float, {
    nullable: true,
    description: 'The chance of groups this far apart if they made no difference, by permuting subjects.',
  })
  pValue(): Promise<number | null> {
    return this.gap.pValue()
  }
}

const RATES = { description: "Each group's rate." }
const DISPARITY = { description: 'The gap in that rate.' }

@ObjectType({ description: 'An error rate under one source, on the samples that all chosen sources label.' })
export class SourceErrorRates extends UnderSource<ErrorGap> {
  @Field(() => RatesByGroup, RATES)
  rates(): RatesByGroup {
    return new RatesByGroup(this.repeated)
  }

  @Field(() => ScoreDisparityType, DISPARITY)
  disparity(): ScoreDisparityType {
    return new ScoreDisparityType(this.repeated)
  }
}

@ObjectType({ description: "An error rate under one grouping of its source's scale." })
export class GroupingErrorRates extends UnderGrouping<ErrorGap> {
  @Field(() => RatesByGroup, RATES)
  rates(): RatesByGroup {
    return new RatesByGroup(this.repeated)
  }

  @Field(() => ScoreDisparityType, DISPARITY)
  disparity(): ScoreDisparityType {
    return new ScoreDisparityType(this.repeated)
  }
}
