// What a browser left for the provider to do. It travels in a sealed cookie, so any server can finish the sign-in.
import type { CookieOptions, Request, Response } from 'express'
import { decode, encode } from 'next-auth/jwt'
import { z } from 'zod'
import { requireOwnPage } from '../../platform/auth/authenticate.ts'
import { cookieKey, sessionIdOf } from '../../platform/auth/sessions.ts'
import { Refusal } from '../../platform/errors.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { validate } from '../../platform/validate.ts'

/** With neither field, it is a plain sign-in. */
export interface Intent {
  /** The token of a link to accept. */
  link?: string
  /** The id of the session whose account is to be connected. */
  connect?: string
}

const COOKIE = 'tonemark.intent'
/** As long as next-auth keeps state, nonce and PKCE verifier. */
const SECONDS = 15 * 60

const formRule = z.object({ link: z.string().max(200).optional(), connect: z.literal('true').optional() })

const cookieOptions = (origin: string): CookieOptions => ({
  httpOnly: true,
  sameSite: 'lax',
  path: '/api/auth',
  secure: origin.startsWith('https:'),
})

/** Every departure replaces the cookie, so an abandoned intent never rides on a later sign-in. */
export async function keepIntent(
  { platform, origin, viewer }: Context,
  request: Request,
  response: Response,
): Promise<void> {
  // next-auth checks its CSRF token only after this cookie is set.
  requireOwnPage(request, origin)
  const form = validate(formRule, request.body ?? {})
  const connect = form.connect && viewer ? await sessionIdOf(platform, request) : undefined
  if (form.connect && !connect) throw new Refusal('UNAUTHENTICATED', 'Sign in before you connect a provider.')
  const token = connect ? { connect } : { link: form.link }
  const sealed = await encode({ token, secret: await cookieKey(platform), salt: COOKIE, maxAge: SECONDS })
  response.cookie(COOKIE, sealed, { ...cookieOptions(origin), maxAge: SECONDS * 1000 })
}

/** Throws if the cookie is missing, expired or not sealed by this database's servers. */
export async function takeIntent({ platform, origin }: Context, request: Request, response: Response): Promise<Intent> {
  response.clearCookie(COOKIE, cookieOptions(origin))
  const intent = await decode({ token: request.cookies[COOKIE], secret: await cookieKey(platform), salt: COOKIE })
  if (!intent) throw new Error('The intent cookie was missing.')
  return intent as Intent
}
