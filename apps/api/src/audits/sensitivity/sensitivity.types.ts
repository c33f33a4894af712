import { Arg, Args, Field, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { ImageConnection, type ImageType } from '../../images/image.types.ts'
import { type Connection, PageArgs } from '../../platform/graphql/connection.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { sourceCautions } from '../../sources/source-cautions.ts'
import type { GroupPair } from '../../analysis/group-gaps.ts'
import { GroupPairType } from '../../analysis/group-gaps.types.ts'
import { followedPair, gapsBySource } from './by-source.ts'
import { NoiseCorrection } from './correction.types.ts'
import { type Draws, drawsOf } from './draws.ts'
import { DrawsType } from './draws.types.ts'
import { keyImagesOf, rankedPage, USE_OUTCOMES_DESCRIPTION } from './key-images.ts'
import { GroupingAudit, SourceAudit } from './repeated-audits.types.ts'
import type { LabelStudy } from './study.ts'
import { sweepGroupings } from './sweep.ts'
import { tippingOf } from './tipping.ts'
import { TippingPoint } from './tipping.types.ts'
import { type Verdict, verdictOf } from './verdict.ts'
import { VerdictType } from './verdict.types.ts'
import { witnessesOf } from './witnesses.ts'

/** Each part is nullable, so that a refusal of one leaves the others standing. */
const part = (description: string): { description: string; nullable: true; complexity: number } => ({
  description,
  nullable: true,
  complexity: SCAN_COST,
})

@ObjectType({ description: 'How far a gap depends on the labels of the first source that the audit is by.' })
export class LabelSensitivity {
  constructor(readonly study: LabelStudy) {
    Object.assign(this, { source: study.source.name, panels: study.panels.map(({ name }) => name) })
  }

  @Field(() => String, { description: 'The name of that source.' })
  source!: string

  @Field(() => [String], { description: 'The panels whose ratings are used.' })
  panels!: string[]

  @Field(() => VerdictType, part('One verdict, from the other sources, the drawn labels and the correction.'))
  verdict(): Promise<Verdict> {
    return verdictOf(this.study)
  }

  @Field(
    () => GroupPairType,
    part('The two groups that differ most clearly, the higher first. The verdict follows them.'),
  )
  async pair(): Promise<GroupPair | null> {
    const { disparity } = this.study
    const pair = await followedPair(this.study)
    return pair && disparity.pair(disparity.groupNamed(pair.higher), disparity.groupNamed(pair.lower))
  }

  @Field(
    () => [SourceAudit],
    part('The audit under its own source and then under each other, on the images they share.'),
  )
  async bySource(): Promise<SourceAudit[]> {
    return (await gapsBySource(this.study)).map((gap) => new SourceAudit(this.study, gap))
  }

  @Field(() => DrawsType, part('The spread of the gap when labels are drawn from their probabilities.'))
  draws(): Promise<Draws> {
    return drawsOf(this.study)
  }

  @Field(() => NoiseCorrection, part('For a rate, the gap corrected for label noise.'))
  correction(): Promise<NoiseCorrection> {
    return NoiseCorrection.of(this.study)
  }

  @Field(() => TippingPoint, part('How few relabellings erase the gap.'))
  async tippingPoint(): Promise<TippingPoint> {
    return new TippingPoint(this.study, await tippingOf(this.study))
  }

  @Field(
    () => [GroupingAudit],
    part('The audit under every way to merge neighbouring categories or, if they have no order, each known grouping.'),
  )
  async sweep(
    @Arg('buckets', () => Int, { nullable: true, description: 'Only the groupings with this many buckets.' })
    buckets?: number | null,
  ): Promise<GroupingAudit[]> {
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

  @Field(() => [Caution], { description: 'Those that come with the sources and panels.' })
  cautions(): Caution[] {
    return sourceCautions(this.study.audit.question.snapshot, witnessesOf(this.study))
  }
}
