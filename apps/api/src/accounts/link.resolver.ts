import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import { findDatasets } from '../datasets/datasets.ts'
import type { Viewer } from '../platform/auth/viewer.ts'
import { Refusal } from '../platform/errors.ts'
import type { Context, SignedInContext } from '../platform/graphql/context.ts'
import { validate } from '../platform/validate.ts'
import { emailRule } from './email.ts'
import { AccountLinkType, Invitation, RedemptionArgs } from './link.types.ts'
import { createLink, findLink, openInvitations } from './links.ts'
import { redeemLink } from './redeem-link.ts'
import { AccountRole } from './user.types.ts'
import { findUser } from './users.ts'
import { ViewerType } from './viewer.resolver.ts'

@Resolver(() => ViewerType)
export class LinkResolver {
  @Allow('public')
  @Query(() => AccountLinkType, { nullable: true, description: 'Null if unknown, used or expired. Needs no sign-in.' })
  async accountLink(
    @Ctx() { platform }: Context,
    @Arg('token', () => String) token: string,
  ): Promise<AccountLinkType | null> {
    const link = await findLink(platform, token)
    return link && { ...link, datasetName: link.dataset?.name, hasAccount: link.user !== null }
  }

  @Allow('public')
  @Mutation(() => String, { description: 'Uses a `/join` link up, and returns the email to sign in with.' })
  async redeemAccountLink(
    @Ctx() { platform, viewer }: Context,
    @Args(() => RedemptionArgs) given: RedemptionArgs,
  ): Promise<string> {
    return (await redeemLink(platform, viewer, given)).email
  }

  @FieldResolver(() => [Invitation], { description: 'Open ones that name no dataset. Empty but for administrators.' })
  async invitations(@Ctx() { platform }: Context, @Root() viewer: Viewer): Promise<Invitation[]> {
    return viewer.administrator ? openInvitations(platform, null) : []
  }

  @Allow('administrator')
  @Mutation(() => Invitation, { description: 'Makes a link that creates an account. For administrators.' })
  async inviteUser(
    @Ctx() { platform, origin, viewer }: SignedInContext,
    @Arg('email', () => String) typed: string,
    @Arg('role', () => AccountRole, { defaultValue: AccountRole.MEMBER }) accountRole: AccountRole,
  ): Promise<Invitation> {
    const email = validate(emailRule, typed, 'email')
    if (await platform.prisma.user.count({ where: { email } })) {
      throw new Refusal('CONFLICT', `${email} has an account already.`, { field: 'email' })
    }
    return createLink(platform, origin, viewer.userId, { kind: 'INVITATION', email, accountRole })
  }

  @Allow('administrator')
  @Mutation(() => String, {
    description:
      "Makes a link, good for a day, that sets a user's password, and revokes their tokens and identities. For administrators.",
  })
  async createResetLink(
    @Ctx() { platform, origin, viewer }: SignedInContext,
    @Arg('user', () => ID, { description: 'An id, or an email.' }) user: string,
  ): Promise<string> {
    const { email, active } = await findUser(platform, user)
    if (!active) throw new Refusal('CONFLICT', `${email} is deactivated.`, { field: 'user' })
    return (await createLink(platform, origin, viewer.userId, { kind: 'RESET', email })).url
  }

  @Allow('signed-in')
  @Mutation(() => Boolean, { description: "Voids an invitation. For administrators, and its dataset's owners." })
  async revokeInvitation(
    @Ctx() { platform, viewer }: SignedInContext,
    @Arg('id', () => ID) id: string,
  ): Promise<boolean> {
    const [dataset] = await findDatasets(platform, viewer, { invitations: { some: { id } } })
    const allowed = viewer.administrator || dataset?.role === 'OWNER'
    if (allowed && (await platform.prisma.accountLink.deleteMany({ where: { id, kind: 'INVITATION' } })).count)
      return true
    throw new Refusal('NOT_FOUND', 'You have no such invitation.', { field: 'id' })
  }
}
