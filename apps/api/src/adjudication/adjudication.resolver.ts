import { resolveGrouping } from '@tonemark/core'
import { Arg, Args, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { openPanel } from '../panels/panels.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { adjudicate } from './adjudicate.ts'
import { AdjudicationType } from './adjudication.types.ts'
import { decisionIn, DecisionType, VerdictArgs } from './decision.types.ts'
import { GROUPING_DESCRIPTION } from './publish.types.ts'
import { withdrawRequests } from './review-requests.ts'

@Resolver(() => DatasetType)
export class AdjudicationResolver {
  @Allow('CURATE')
  @FieldResolver(() => AdjudicationType, { description: "A panel's disputes and decisions. For curators." })
  async adjudication(
    @Root() { snapshot }: DatasetType,
    @Arg('panel', () => String, { description: "The panel's name." }) name: string,
    @Arg('grouping', () => String, { nullable: true, description: GROUPING_DESCRIPTION }) grouping?: string | null,
  ): Promise<AdjudicationType> {
    const panel = await openPanel(snapshot, name)
    return new AdjudicationType(snapshot, panel, resolveGrouping(panel.scale, panel.scale.groupings, grouping))
  }

  @Allow('CURATE')
  @Mutation(() => DecisionType, {
    description: 'Adds a decision to the history of an image. Refused with CONFLICT if one came after `lastSeen`.',
  })
  async adjudicate(
    @Ctx() { viewer }: SignedInContext,
    @DatasetArg() { snapshot }: DatasetType,
    @Args(() => VerdictArgs) verdict: VerdictArgs,
  ): Promise<DecisionType> {
    const panel = await openPanel(snapshot, verdict.panel)
    return decisionIn(panel, await adjudicate(snapshot, panel, viewer.name, verdict))
  }

  @Allow('CURATE')
  @Mutation(() => Int, {
    description:
      "Returns the images that were sent for review to their usual places in a panel's queue, and counts them.",
  })
  async withdrawReviewRequests(
    @Ctx() { viewer }: SignedInContext,
    @DatasetArg() { snapshot }: DatasetType,
    @Arg('panel', () => String, { description: "The panel's name." }) name: string,
  ): Promise<number> {
    return withdrawRequests(snapshot, await openPanel(snapshot, name), viewer.name)
  }
}
