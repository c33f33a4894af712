import { Arg, Args, Field, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Filter } from '../analysis/filter.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { type Connection, PageArgs } from '../platform/graphql/connection.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { ScaleType } from '../scales/scale.types.ts'
import { Provenance } from '../sources/provenance.ts'
import { sourceCautions, variableOf } from '../sources/source-cautions.ts'
import { ratedImagePage } from './rated-images.ts'
import { RatedImageArgs, RatedImageConnection, type RatedImageType } from './rated-image.types.ts'
import { panelCounts } from './panel-counts.ts'
import { PanelCountsType } from './panel-counts.types.ts'
import { raterPage, ratingPage } from './panel-pages.ts'
import { PanelRaterArgs, PanelRaterConnection, type PanelRaterType } from './panel-rater.types.ts'
import type { Panel } from './panels.ts'
import { RaterAttributeSummary, summariseAttributes } from './rater-attributes.ts'
import { holdsCounts, ratersOf } from './raters.ts'
import { RatingConnection, type RatingType } from './rating.types.ts'

@ObjectType('Panel', { description: "Many raters' ratings on one scale: imported, or one question of a campaign." })
export class PanelType {
  constructor(
    readonly snapshot: Snapshot,
    readonly panel: Panel,
  ) {
    this.name = panel.name
    this.scale = panel.scale
    this.campaign = panel.campaign?.name
  }

  @Field(() => String, { description: 'What `panel` arguments take.' })
  name: string

  @Field(() => ScaleType, { description: 'The categories that its ratings take.' })
  scale: ScaleType

  @Field(() => String, { nullable: true, description: 'The name of the campaign that fills it. Null if imported.' })
  campaign?: string

  @Field(() => Provenance, { description: 'Where its ratings came from.' })
  provenance(): Provenance {
    return { ...this.panel, derivedFrom: [], derivation: null }
  }

  @Field(() => String, { description: 'What to call the ratings. A Fitzpatrick type judged from a photo is apparent.' })
  variable(): string {
    return variableOf(this.panel)
  }

  @Field(() => [Caution], { description: 'What any result that uses it should be read with.' })
  cautions(): Caution[] {
    return sourceCautions(this.snapshot, [this.panel])
  }

  @Field(() => Boolean, { description: 'Whether it holds only how many chose each category, and no raters.' })
  async countsOnly(): Promise<boolean> {
    return holdsCounts(this.panel, await ratersOf(this.snapshot, this.panel))
  }

  @Field(() => PanelCountsType, { complexity: SCAN_COST, description: 'How much it holds.' })
  counts(): Promise<PanelCountsType> {
    return panelCounts(this.snapshot, this.panel)
  }

  @Field(() => PanelRaterConnection, {
    complexity: SCAN_COST,
    description: "Its raters. A campaign's go by pseudonyms.",
  })
  raters(@Args(() => PanelRaterArgs) args: PanelRaterArgs): Promise<Connection<PanelRaterType>> {
    return raterPage(this.snapshot, this.panel, args)
  }

  @Field(() => [RaterAttributeSummary], { description: 'What is known of its raters, by name.' })
  async raterAttributes(): Promise<RaterAttributeSummary[]> {
    return summariseAttributes(await ratersOf(this.snapshot, this.panel))
  }

  @Field(() => RatedImageConnection, {
    complexity: SCAN_COST,
    description: 'The images with a rating or an abstention that counts, and their votes.',
  })
  images(
    @Args(() => RatedImageArgs) args: RatedImageArgs,
    @Arg('where', () => Filter, { nullable: true }) where?: Filter | null,
  ): Promise<Connection<RatedImageType>> {
    return ratedImagePage(this.snapshot, this.panel, args, where)
  }

  @Field(() => RatingConnection, { description: "One image's ratings, by rater and then by repeat." })
  ratings(
    @Arg('image', () => String, { description: "The image's key." }) key: string,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<RatingType>> {
    return ratingPage(this.snapshot, this.panel, key, page)
  }
}
