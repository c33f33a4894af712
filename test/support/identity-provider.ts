// A real OpenID Connect provider on loopback. Its login page takes any subject, and `people` says what it claims of each.
import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider from 'oidc-provider'

const client = { clientId: 'tonemark', clientSecret: 'a synthetic client secret' }
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
  <form><label>Subject<input name="subject"></label><button>Log in</button><button name="cancel" value="1">Cancel</button></form>`

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const form = new URL(request.url!, provider.issuer).searchParams
  if (form.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' })
  const accountId = form.get('subject')
  if (!accountId) return void response.setHeader('content-type', 'text/html').end(LOGIN_PAGE)
  const grant = new provider.Grant({ accountId, clientId: client.clientId })
  grant.addOIDCScope('openid email profile')
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  })
}

/** It listens at once, since a server needs its address, and answers after `register`, since it needs the server's. */
export async function startIdentityProvider() {
  const http = createServer()
  await once(http.listen(0, '127.0.0.1'), 'listening')
  const issuer = `http://127.0.0.1:${(http.address() as AddressInfo).port}`
  const people = new Map<string, object>()

  function register(origin: string) {
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: client.clientId,
          client_secret: client.clientSecret,
          redirect_uris: [`${origin}/api/auth/callback/oidc`],
        },
      ],
      jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['a synthetic cookie key'] },
      claims: { email: ['email', 'email_verified'], profile: ['name'] },
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ ...people.get(sub), sub }) }),
    })
    const serve = provider.callback()
    http.on('request', (request, response) =>
      request.url!.startsWith('/interaction/') ? interact(provider, request, response) : serve(request, response),
    )
  }

  async function stop() {
    http.closeAllConnections()
    await once(http.close(), 'close')
  }

  return { settings: { issuer, ...client, name: 'Example ID' }, people, register, stop }
}
