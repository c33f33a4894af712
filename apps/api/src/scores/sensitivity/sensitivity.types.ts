import { Args, Field, ObjectType } from 'type-graphql'
import { gapsBySource } from '../../audits/sensitivity/by-source.ts'
import { GapSensitivity, part, SweepArgs, TIPPING } from '../../audits/sensitivity/gap-sensitivity.types.ts'
import { sweepGroupings } from '../../audits/sensitivity/sweep.ts'
import { tippingOf } from '../../audits/sensitivity/tipping.ts'
import { GroupingErrorRates, SourceErrorRates } from './repeated-rates.types.ts'
import type { ScoreStudy } from './score-study.ts'
import { ScoreTippingPoint } from './tipping.types.ts'

@ObjectType({
  description:
    'How far the gap in an error rate depends on the labels of the first source that the analysis is by. The threshold stays fixed.',
})
export class ScoreLabelSensitivity extends GapSensitivity<ScoreStudy> {
  @Field(
    () => [SourceErrorRates],
    part('The rate under its own source and then under each other, on the samples they share.'),
  )
  async bySource(): Promise<SourceErrorRates[]> {
    return (await gapsBySource(this.study)).map((gap) => new SourceErrorRates(this.study, gap))
  }

  @Field(() => ScoreTippingPoint, TIPPING)
  async tippingPoint(): Promise<ScoreTippingPoint> {
    return new ScoreTippingPoint(this.study, await tippingOf(this.study))
  }

  @Field(
    () => [GroupingErrorRates],
    part('The rate under every way to merge neighbouring categories or, if they have no order, each known grouping.'),
  )
  async sweep(@Args(() => SweepArgs) { buckets }: SweepArgs): Promise<GroupingErrorRates[]> {
    return (await sweepGroupings(this.study, buckets)).map((gap) => new GroupingErrorRates(this.study, gap))
  }
}
