// An identity is never matched to an account by email: Tonemark's emails are unverified, and a provider's may be.
// It joins an account only at the wish of someone signed in to it, or as the account is made.
import { type AuditEvent, recordAudit } from '../../audit-log/record.ts'
import type { Prisma, User } from '../../generated/prisma/client.ts'
import { SESSION_SECONDS, userOfSession } from '../../platform/auth/sessions.ts'
import { type Account, viewerOf } from '../../platform/auth/viewer.ts'
import { Refusal } from '../../platform/errors.ts'
import type { Context } from '../../platform/graphql/context.ts'
import type { Platform } from '../../platform/platform.ts'
import { findLink } from '../links.ts'
import { redeemLink } from '../redeem-link.ts'
import { changingRights, needsSetup } from '../users.ts'
import type { Claims } from './claims.ts'

/** Why someone whom the provider vouches for is not let in. The pages have a sentence for each. */
export class TurnedAway extends Error {
  constructor(
    readonly reason:
      | 'NO_ACCOUNT'
      | 'NO_EMAIL'
      | 'EMAIL_TAKEN'
      | 'EMAIL_UNVERIFIED'
      | 'DEACTIVATED'
      | 'IDENTITY_TAKEN'
      | 'ALREADY_CONNECTED'
      | 'LINK_UNUSABLE'
      | 'LINK_FOR_ANOTHER'
      | 'LINK_NEEDS_PASSWORD'
      | 'SIGNED_OUT',
  ) {
    super(reason)
  }
}

const rowOf = ({ issuer, subject, email, name }: Claims): Prisma.IdentityCreateWithoutUserInput => ({
  issuer,
  subject,
  label: email ?? name ?? subject,
})

const nameOf = ({ name }: Claims, email: string): string => name ?? email.slice(0, 200)

const holderOf = ({ prisma }: Platform, { issuer, subject }: Claims): Promise<User | null> =>
  prisma.user.findFirst({ where: { identities: { some: { issuer, subject } } } })

const record = (context: Context, user: Account, claims: Claims, event: AuditEvent): Promise<void> =>
  recordAudit({ ...context, viewer: viewerOf(user) }, { ...event, target: `${claims.subject} at ${claims.issuer}` })

export function connectIdentity(context: Context, claims: Claims, sessionId: string): Promise<void> {
  const { platform } = context
  const { identity } = platform.prisma
  return changingRights(platform, async () => {
    const user = await userOfSession(platform, sessionId)
    if (!user) throw new TurnedAway('SIGNED_OUT')
    const holder = await holderOf(platform, claims)
    if (holder?.id === user.id) return
    if (holder) throw new TurnedAway('IDENTITY_TAKEN')
    if (await identity.count({ where: { userId: user.id, issuer: claims.issuer } }))
      throw new TurnedAway('ALREADY_CONNECTED')
    await identity.create({ data: { ...rowOf(claims), userId: user.id } })
    await record(context, user, claims, { action: 'identity.connect' })
  })
}

/** Makes the link's account with the identity in place of a password, or accepts as the account that has the identity. */
export async function acceptLink(context: Context, claims: Claims, token: string): Promise<void> {
  const { platform } = context
  const link = await findLink(platform, token)
  if (!link || link.kind === 'RESET') throw new TurnedAway('LINK_UNUSABLE')
  const holder = await holderOf(platform, claims)
  if (holder?.active === false) throw new TurnedAway('DEACTIVATED')
  if (holder && holder.id !== link.user?.id) throw new TurnedAway(link.email ? 'LINK_FOR_ANOTHER' : 'IDENTITY_TAKEN')
  if (link.user && !holder) throw new TurnedAway('LINK_NEEDS_PASSWORD')
  const email = link.email ?? claims.email
  if (!email) throw new TurnedAway('NO_EMAIL')
  const given = { token, email, name: nameOf(claims, email) }
  const user = await redeemLink(platform, holder && viewerOf(holder), given, rowOf(claims)).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error
    throw new TurnedAway(error.code === 'NOT_FOUND' ? 'LINK_UNUSABLE' : 'EMAIL_TAKEN')
  })
  const action = link.kind === 'SETUP' ? 'account.set-up' : 'invitation.accept'
  const detail = `as ${(link.role ?? link.accountRole!).toLowerCase()}`
  await record(context, user, claims, { action, dataset: link.dataset, detail })
}

async function admit(context: Context, claims: Claims): Promise<User> {
  const { platform } = context
  const { prisma, config } = platform
  const role = config.signInProvider?.admit
  if (!role || (await needsSetup(platform))) throw new TurnedAway('NO_ACCOUNT')
  // Nobody vouched for this name, as the maker of an invitation does, and owners go by it when they give roles.
  const { email } = claims
  if (!email || !claims.emailVerified) throw new TurnedAway('EMAIL_UNVERIFIED')
  if (await prisma.user.count({ where: { email } })) throw new TurnedAway('EMAIL_TAKEN')
  const user = await prisma.user.create({
    data: { email, name: nameOf(claims, email), role, identities: { create: rowOf(claims) } },
  })
  await record(context, user, claims, { action: 'account.admit', detail: `as ${role.toLowerCase()}` })
  return user
}

/** The id of a new session. It takes turns with resets and deactivations, so that it outlives neither. */
export function startSession(context: Context, claims: Claims): Promise<string> {
  const { platform } = context
  return changingRights(platform, async () => {
    const user = (await holderOf(platform, claims)) ?? (await admit(context, claims))
    if (!user.active) throw new TurnedAway('DEACTIVATED')
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000)
    return (await platform.prisma.session.create({ data: { userId: user.id, expiresAt } })).id
  })
}
