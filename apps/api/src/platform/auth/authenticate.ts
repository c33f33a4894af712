import type { Request } from 'express'
import { NOW } from '../database/driver.ts'
import { Refusal } from '../errors.ts'
import type { Platform } from '../platform.ts'
import { hashSecret } from './secrets.ts'
import { sessionIdOf, userOfSession } from './sessions.ts'
import { type Account, OPERATOR, type Viewer, viewerOf } from './viewer.ts'

/** A token's last use is recorded to the minute, so that most requests write nothing. */
async function viewerOfToken({ database }: Platform, secret: string): Promise<Viewer> {
  const { sql } = database.prepared
  const [user] = await sql<Account & { tokenId: string; recorded: boolean | null }>(
    `SELECT u.id, u.name, u.role, t.id AS "tokenId", "lastUsedAt" > ${NOW} - interval '1 minute' AS recorded
     FROM "ApiToken" t JOIN "User" u ON u.id = t."userId"
     WHERE "secretHash" = $1 AND u.active AND ("expiresAt" IS NULL OR "expiresAt" > ${NOW})`,
    [hashSecret(secret)],
  )
  if (!user) throw new Refusal('UNAUTHENTICATED', 'This API token is unknown, revoked or expired.')
  if (!user.recorded) await sql(`UPDATE "ApiToken" SET "lastUsedAt" = ${NOW} WHERE id = $1`, [user.tokenId])
  return viewerOf(user)
}

/**
 * A browser attaches cookies to requests that other sites make, and SameSite does not stop another port or subdomain.
 * So a request that may change something must come from one of this server's own pages.
 */
export function requireOwnPage({ method, headers }: Request, origin: string): void {
  if (method === 'GET' || method === 'HEAD') return
  if (headers['sec-fetch-site'] === 'same-origin' || headers.origin === origin) return
  throw new Refusal(
    'FORBIDDEN',
    `A request with a cookie must come from a page of ${origin}. Scripts use an API token.`,
  )
}

/** Who sent a request, read afresh each time so that removing someone takes effect at once. Null for a stranger. */
export async function authenticate(
  platform: Platform,
  request: Request,
  { origin, operatorToken }: { origin: string; operatorToken: string },
): Promise<Viewer | null> {
  const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1]
  if (secret) return hashSecret(secret) === hashSecret(operatorToken) ? OPERATOR : viewerOfToken(platform, secret)

  const sessionId = await sessionIdOf(platform, request)
  if (!sessionId) return null
  requireOwnPage(request, origin)
  const user = await userOfSession(platform, sessionId)
  return user && viewerOf(user)
}
