import { Arg, Args, Field, ObjectType } from 'type-graphql'
import { ImageConnection, type ImageType } from '../../images/image.types.ts'
import { type Connection, PageArgs } from '../../platform/graphql/connection.ts'
import { gapsBySource } from './by-source.ts'
import { GapSensitivity, part, SweepArgs, TIPPING } from './gap-sensitivity.types.ts'
import { keyImagesOf, rankedPage, USE_OUTCOMES_DESCRIPTION } from './key-images.ts'
import { GroupingAudit, SourceAudit } from './repeated-audits.types.ts'
import type { LabelStudy } from './study.ts'
import { sweepGroupings } from './sweep.ts'
import { tippingOf } from './tipping.ts'
import { TippingPoint } from './tipping.types.ts'

@ObjectType({ description: 'How far a gap depends on the labels of the first source that the audit is by.' })
export class LabelSensitivity extends GapSensitivity<LabelStudy> {
  @Field(
    () => [SourceAudit],
    part('The audit under its own source and then under each other, on the images they share.'),
  )
  async bySource(): Promise<SourceAudit[]> {
    return (await gapsBySource(this.study)).map((gap) => new SourceAudit(this.study, gap))
  }

  @Field(() => TippingPoint, TIPPING)
  async tippingPoint(): Promise<TippingPoint> {
    return new TippingPoint(this.study, await tippingOf(this.study))
  }

  @Field(
    () => [GroupingAudit],
    part('The audit under every way to merge neighbouring categories or, if they have no order, each known grouping.'),
  )
  async sweep(@Args(() => SweepArgs) { buckets }: SweepArgs): Promise<GroupingAudit[]> {
    return (await sweepGroupings(this.study, buckets)).map((gap) => new GroupingAudit(this.study, gap))
  }

  @Field(() => ImageConnection, part("The images whose labels add to the gap's spread, those that add most first."))
  async keyImages(
    @Args(() => PageArgs) page: PageArgs,
    @Arg('useOutcomes', () => Boolean, { defaultValue: false, description: USE_OUTCOMES_DESCRIPTION })
    useOutcomes: boolean,
  ): Promise<Connection<ImageType>> {
    return rankedPage(this.study, await keyImagesOf(this.study, useOutcomes), page, (image) => image)
  }
}
