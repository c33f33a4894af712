import type { Prisma, User } from '../generated/prisma/client.ts'
import type { Viewer } from '../platform/auth/viewer.ts'
import { isUniqueViolation, type Transaction } from '../platform/database/database.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { nameRule, validate } from '../platform/validate.ts'
import { emailRule } from './email.ts'
import { findLink, type OpenLink } from './links.ts'
import { hashNewPassword, storePassword } from './passwords.ts'
import { changingRights } from './users.ts'

export interface Redemption {
  token: string
  email?: string | null
  name?: string | null
  password?: string | null
}

/** Takes the place of a password in a new account. */
type NewIdentity = Prisma.IdentityCreateWithoutUserInput

type Effect = (transaction: Transaction) => Promise<User>

const unusable = (): Refusal =>
  new Refusal('NOT_FOUND', 'This link is used, expired or revoked. Ask for a new one.', { field: 'token' })

/** What the link does to an account, with the slow hashing already done. */
async function effectOf(
  link: OpenLink,
  viewer: Viewer | null,
  given: Redemption,
  identity?: NewIdentity,
): Promise<Effect> {
  const { user } = link
  if (!user) {
    const data = {
      email: link.email ?? validate(emailRule, given.email, 'email'),
      name: validate(nameRule, given.name ?? '', 'name'),
      ...(identity ? { identities: { create: identity } } : { passwordHash: await hashNewPassword(given.password) }),
      role: link.accountRole!,
    }
    return (transaction) => transaction.user.create({ data })
  }
  if (link.kind === 'RESET') {
    const passwordHash = await hashNewPassword(given.password)
    return async (transaction) => {
      await storePassword(transaction, user, passwordHash)
      // Whoever had the old password may have made tokens, or connected an identity of their own.
      await transaction.identity.deleteMany({ where: { userId: user.id } })
      await transaction.apiToken.deleteMany({ where: { userId: user.id } })
      return user
    }
  }
  // Whoever made the invitation has seen its link, so it must never open an account that exists.
  if (viewer?.userId !== user.id) throw new Refusal('UNAUTHENTICATED', `Sign in as ${user.email} to accept this.`)
  const promotes = link.accountRole === 'ADMINISTRATOR' || (link.accountRole === 'MEMBER' && user.role === 'GUEST')
  return (transaction) =>
    transaction.user.update({ where: { id: user.id }, data: { role: promotes ? link.accountRole! : undefined } })
}

/** Uses a link up, and returns the account that it made or changed. */
export async function redeemLink(
  platform: Platform,
  viewer: Viewer | null,
  given: Redemption,
  identity?: NewIdentity,
): Promise<User> {
  const link = await findLink(platform, given.token)
  if (!link) throw unusable()
  const effect = await effectOf(link, viewer, given, identity)
  const { id, datasetId, role } = link

  return changingRights(platform, async () => {
    if (!(await findLink(platform, given.token))) throw unusable()
    return platform.prisma.$transaction(async (transaction) => {
      if ((await transaction.accountLink.deleteMany({ where: { id } })).count === 0) throw unusable()
      const user = await effect(transaction)
      if (datasetId !== null) {
        await transaction.membership.createMany({
          data: { datasetId, userId: user.id, role: role! },
          skipDuplicates: true,
        })
      }
      return user
    })
  }).catch((error: unknown) => {
    if (!isUniqueViolation(error)) throw error
    throw new Refusal('CONFLICT', 'That email has an account already.', { field: 'email' })
  })
}
