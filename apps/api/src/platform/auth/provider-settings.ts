import { z } from 'zod'
import { Refusal } from '../errors.ts'
import { nameRule, validate } from '../validate.ts'

/** An OpenID Connect provider that users may sign in through. */
export interface ProviderSettings {
  /** Without a final slash. */
  issuer: string
  clientId: string
  clientSecret: string
  /** What buttons call it. */
  name: string
  /** What the provider's users become on their first sign-in. Without it, they need a link or an account. */
  admit?: 'GUEST' | 'MEMBER'
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

/** Providers differ in whether their issuer ends in a slash, and operators in whether they copy it. */
export const plainIssuer = (issuer: string): string => issuer.replace(/\/$/, '')

function issuerOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined
  const encrypted = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.includes(url.hostname))
  if (encrypted && !url.search && !url.hash && !url.pathname.includes('/.well-known/')) return plainIssuer(text)
  throw new Refusal('BAD_INPUT', 'TONEMARK_OIDC_ISSUER must look like https://login.example.org/realms/lab')
}

export function readProviderSettings(env: NodeJS.ProcessEnv): ProviderSettings | undefined {
  const needed = ['TONEMARK_OIDC_ISSUER', 'TONEMARK_OIDC_CLIENT_ID', 'TONEMARK_OIDC_CLIENT_SECRET']
  const missing = needed.filter((name) => !env[name])
  if (missing.length === needed.length) return undefined
  if (missing.length > 0)
    throw new Refusal('BAD_INPUT', `Signing in through a provider also needs ${missing.join(' and ')}.`)
  const admitRule = z.enum(['invited', 'guest', 'member'])
  const admit = validate(admitRule, env.TONEMARK_OIDC_ADMIT || 'invited', 'TONEMARK_OIDC_ADMIT')
  const issuer = issuerOf(env.TONEMARK_OIDC_ISSUER!.trim())
  return {
    issuer,
    clientId: env.TONEMARK_OIDC_CLIENT_ID!,
    clientSecret: env.TONEMARK_OIDC_CLIENT_SECRET!,
    name: validate(nameRule, env.TONEMARK_OIDC_NAME || new URL(issuer).hostname, 'TONEMARK_OIDC_NAME'),
    admit: ({ invited: undefined, guest: 'GUEST', member: 'MEMBER' } as const)[admit],
  }
}
