import type { Request, Response } from 'express'
import type { AuthOptions } from 'next-auth'
import type { OAuthConfig } from 'next-auth/providers/oauth'
import type { ProviderSettings } from '../../platform/auth/provider-settings.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { readClaims } from './claims.ts'
import { acceptLink, connectIdentity, startSession, TurnedAway } from './identities.ts'
import { type Intent, keepIntent, takeIntent } from './intent.ts'

/** It ends the redirect URI that operators register, so it must never change. */
const PROVIDER_ID = 'oidc'

function providerOf({ issuer, clientId, clientSecret, name }: ProviderSettings): OAuthConfig<{ sub: string }> {
  return {
    id: PROVIDER_ID,
    type: 'oauth',
    name,
    clientId,
    clientSecret,
    wellKnown: `${issuer}/.well-known/openid-configuration`,
    authorization: { params: { scope: 'openid email profile' } },
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    httpOptions: { timeout: 10_000 },
    userinfo: {
      // A provider may keep email and name out of the ID token (OIDC Core, 5.4). openid-client compares the subjects.
      async request({ client, tokens }) {
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>
        const claims = tokenSet.claims()
        if (claims.email || !client.issuer.metadata.userinfo_endpoint) return claims
        return { ...(await client.userinfo(tokenSet)), iss: claims.iss, sub: claims.sub }
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  }
}

/** Adds the provider, if there is one, to next-auth's options for one request. */
export async function withProvider(
  options: AuthOptions,
  context: Context,
  request: Request,
  response: Response,
): Promise<AuthOptions> {
  const { platform, origin } = context
  const settings = platform.config.signInProvider
  if (!settings) return options
  const [action, providerId] = [request.params.nextauth].flat()
  if (request.method === 'POST' && action === 'signin' && providerId === PROVIDER_ID)
    await keepIntent(context, request, response)

  const logFailure = (error: Error): void =>
    platform.log.warn({ cause: error.message }, 'Signing in through the provider failed')
  let sessionId: string | undefined

  /** True to set the cookie of `sessionId`, or else where to go. */
  async function arrive(issuer: string, profile: unknown): Promise<true | string> {
    let intent: Intent = {}
    try {
      intent = await takeIntent(context, request, response)
      const claims = readClaims(issuer, profile)
      if (intent.connect) return await connectIdentity(context, claims, intent.connect).then(() => `${origin}/account`)
      if (intent.link) await acceptLink(context, claims, intent.link)
      sessionId = await startSession(context, claims)
      return true
    } catch (error) {
      // Thrown on, its message would be handed to the browser.
      const reason = error instanceof TurnedAway ? error.reason : 'FAILED'
      if (reason === 'FAILED') logFailure(error as Error)
      return `${origin}/${intent.connect && reason !== 'SIGNED_OUT' ? 'account' : 'sign-in'}?error=${reason}`
    }
  }

  return {
    ...options,
    providers: [...options.providers, providerOf(settings)],
    logger: {
      ...options.logger,
      error(code, details) {
        // Anyone can post text to next-auth's `_log` action, but not an Error.
        const error = details instanceof Error ? details : details?.error
        if (error instanceof Error && ['SIGNIN_OAUTH_ERROR', 'OAUTH_CALLBACK_ERROR'].includes(code)) logFailure(error)
        else options.logger?.error?.(code, details)
      },
    },
    callbacks: {
      ...options.callbacks,
      signIn: ({ account, profile }) => account?.type !== 'oauth' || arrive(settings.issuer, profile),
      // By default the cookie would name the provider's subject, which must never be taken for a session's id.
      jwt: ({ token, account }) => (account?.type === 'oauth' ? { sub: sessionId } : token),
    },
  }
}
