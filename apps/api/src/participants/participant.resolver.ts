import type { Estimate } from '@tonemark/core'
import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql'
import { LazyEstimate } from '../analysis/estimate.ts'
import { CampaignName } from '../campaigns/campaign.resolver.ts'
import { CampaignType } from '../campaigns/campaign.types.ts'
import { openCampaign } from '../campaigns/campaigns.ts'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Rater } from '../generated/prisma/client.ts'
import { RaterAttributeInput, RaterKind, RaterType } from '../panels/rater.types.ts'
import { PERMISSIONS } from '../platform/auth/permissions.ts'
import { type Connection, numericCursor, PageArgs, pageOf } from '../platform/graphql/connection.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { rowId } from '../platform/validate.ts'
import { enrolRaters, MAX_ENROLLED_AT_ONCE } from './enrol.ts'
import { EnrolledRater, ParticipantConnection, ParticipantType } from './participant.types.ts'
import { findParticipants, type Participant, shareOf } from './participants.ts'
import { updateRater } from './update-rater.ts'

@ArgsType()
class RaterDetails {
  @Field(() => RaterKind, { nullable: true, description: "For a new rater, by default the campaign's." })
  kind?: RaterKind | null

  @Field(() => [RaterAttributeInput], {
    nullable: true,
    description: 'All that is known of them, such as their region.',
  })
  attributes?: RaterAttributeInput[] | null
}

const known = (estimate: Estimate): LazyEstimate => new LazyEstimate(estimate, () => Promise.resolve(estimate))

@Resolver(() => ParticipantType)
export class ParticipantResolver {
  @FieldResolver(() => LazyEstimate, {
    description: "The share of gold within the tolerance, with Wilson's 95% interval.",
  })
  goldAccuracy(@Root() { goldCorrect, goldAnswered }: Participant): LazyEstimate {
    return known(shareOf(goldCorrect, goldAnswered, 'gold image'))
  }

  @FieldResolver(() => LazyEstimate, {
    description: "The share of repeats answered as before, with Wilson's 95% interval.",
  })
  selfConsistency(@Root() { repeatsSame, repeats }: Participant): LazyEstimate {
    return known(shareOf(repeatsSame, repeats, 'repeat'))
  }

  @FieldResolver(() => Boolean, {
    description: 'False if their role in the dataset lets them look up labels and ratings.',
  })
  blind(@Root() { role }: Participant): boolean {
    return role === null || PERMISSIONS[role].length === 0
  }

  @Allow('CURATE')
  @Mutation(() => [EnrolledRater], {
    description: 'Makes people raters of a campaign. Those without a role in the dataset are invited as annotators.',
    complexity: 100 * SCAN_COST,
  })
  async enrolRaters(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @CampaignName() name: string,
    @Arg('emails', () => [String], { description: `At most ${MAX_ENROLLED_AT_ONCE}.` }) emails: string[],
    @Args(() => RaterDetails) details: RaterDetails,
  ): Promise<EnrolledRater[]> {
    return enrolRaters(context, await openCampaign(context.platform, dataset, name), { ...details, emails })
  }

  @Allow('CURATE')
  @Mutation(() => RaterType, { description: 'Changes what is given, for a rater of a campaign or an imported panel.' })
  updateRater(
    @Ctx() { platform }: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Arg('rater', () => ID, { description: "The rater's id: `Rater.id`." }) rater: string,
    @Args(() => RaterDetails) details: RaterDetails,
    @Arg('excluded', () => Boolean, {
      nullable: true,
      description: 'Sets their ratings aside, and reopens their images.',
    })
    excluded?: boolean | null,
    @Arg('paused', () => Boolean, {
      nullable: true,
      description: 'False also lifts an automatic pause or a failed qualification.',
    })
    paused?: boolean | null,
  ): Promise<Rater> {
    return updateRater(platform, dataset, rowId(rater), { ...details, excluded, paused })
  }
}

@Resolver(() => CampaignType)
export class CampaignParticipantsResolver {
  @FieldResolver(() => ParticipantConnection, {
    description: 'In the order in which they joined.',
    complexity: SCAN_COST,
  })
  participants(
    @Root() { snapshot: { platform }, campaign }: CampaignType,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('kind', () => RaterKind, { nullable: true, description: 'Only raters of this kind.' }) kind?: RaterKind | null,
    @Arg('stopped', () => Boolean, {
      nullable: true,
      description: 'Only those who are paused, not qualified or excluded.',
    })
    stopped?: boolean | null,
  ): Promise<Connection<Participant>> {
    const barred = stopped ? [{ stopped: { not: null } }, { rater: { excluded: true } }] : undefined
    const where = { campaignId: campaign.id, rater: { kind: kind ?? undefined }, OR: barred }
    return pageOf<Participant>(page, {
      count: () => platform.prisma.participant.count({ where }),
      fetch: (take, after) =>
        findParticipants(platform, campaign, { ...where, raterId: { gt: numericCursor(after) } }, take),
      cursorOf: ({ raterId }) => String(raterId),
    })
  }
}
