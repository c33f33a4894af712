import { createRequire } from 'node:module'
import express from 'express'
import type { AuthOptions } from 'next-auth'
import { z } from 'zod'
import { cookieKey, SESSION_COOKIE, SESSION_SECONDS, userOfSession } from '../platform/auth/sessions.ts'
import { describeError } from '../platform/describe-error.ts'
import type { Context } from '../platform/graphql/context.ts'
import type { Route } from '../platform/http/route.ts'
import { emailRule } from './email.ts'
import { checkPassword } from './passwords.ts'
import { withProvider } from './provider/with-provider.ts'

type NextAuth = (request: object, response: object, options: AuthOptions) => Promise<void>

/** next-auth is CommonJS, and Node and the test runner disagree on what importing its default gives. */
const loadNextAuth = (): NextAuth => createRequire(import.meta.url)('next-auth').default

const credentialsRule = z.object({ email: emailRule, password: z.string() })

/** Starts a session, unless the password changed while it was being checked. next-auth seals its id into the cookie. */
async function signIn(context: Context, credentials: unknown): Promise<{ id: string } | null> {
  const { data } = credentialsRule.safeParse(credentials)
  const user = data && (await checkPassword(context, data.email, data.password))
  if (!user) return null
  return context.platform.prisma.$transaction(async (transaction) => {
    const { id: userId, passwordHash } = user
    const { count } = await transaction.user.updateMany({ where: { id: userId, passwordHash }, data: { passwordHash } })
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000)
    return count ? transaction.session.create({ data: { userId, expiresAt } }) : null
  })
}

async function optionsFor(context: Context): Promise<AuthOptions> {
  const { platform, origin } = context
  const secure = origin.startsWith('https:')
  const note = (code: string): void => platform.log.debug({ code }, 'next-auth')
  return {
    secret: await cookieKey(platform),
    session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: { httpOnly: true, sameSite: 'lax', path: '/', secure } },
    },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    logger: { error: note, warn: note },
    providers: [
      {
        id: 'credentials',
        type: 'credentials',
        name: 'Password',
        credentials: {},
        // next-auth hands an error's message to the browser.
        authorize: (credentials) =>
          signIn(context, credentials).catch((error: unknown) => {
            throw new Error(describeError(error, platform.log).code)
          }),
      },
    ],
    callbacks: {
      async session({ session, token }) {
        const user = await userOfSession(platform, token.sub!)
        if (!user) throw new Error('The session has ended, so next-auth clears the cookie.')
        return { expires: session.expires, user: { name: user.name, email: user.email } }
      },
    },
    events: {
      signOut: async ({ token }) => void (await platform.prisma.session.deleteMany({ where: { id: token.sub ?? '' } })),
    },
  }
}

export const signInRoute: Route = {
  method: 'all',
  path: '/api/auth/*nextauth',
  access: 'public',
  parsers: [express.urlencoded({ limit: '16kb' })],
  async handle(context, request, response) {
    const { method, body, cookies, query, params } = request
    // Makes next-auth take its origin from the two headers below, which are this server's and not the client's.
    process.env.AUTH_TRUST_HOST = 'true'
    const { host, protocol } = new URL(context.origin)
    const headers = { 'x-forwarded-host': host, 'x-forwarded-proto': protocol.slice(0, -1) }
    const options = await withProvider(await optionsFor(context), context, request, response)
    // next-auth would pass the query of a POST on to the provider, in place of the scope and the redirect URI.
    const asked = { ...(method === 'GET' && query), ...params }
    await loadNextAuth()({ method, body, cookies, headers, query: asked }, response, options)
  },
}
