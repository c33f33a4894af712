import { z } from 'zod'
import { plainIssuer } from '../../platform/auth/provider-settings.ts'
import { nameRule } from '../../platform/validate.ts'
import { emailRule } from '../email.ts'

/** What the provider says of a user. Only issuer and subject tell who they are. */
export interface Claims {
  issuer: string
  subject: string
  email?: string
  emailVerified: boolean
  name?: string
}

const ifUsable = (rule: z.ZodType<string>): z.ZodType<string | undefined> => rule.optional().catch(undefined)

const claimsRule = z.object({
  iss: z.string(),
  // OIDC Core, section 2, allows 255 characters.
  sub: z.string().regex(/^\P{Cc}{1,255}$/u),
  email: ifUsable(emailRule),
  email_verified: z.unknown().optional(),
  name: ifUsable(nameRule),
  preferred_username: ifUsable(nameRule),
})

export function readClaims(issuer: string, profile: unknown): Claims {
  const { iss, sub, email, email_verified, name, preferred_username } = claimsRule.parse(profile)
  // openid-client checks a token against the issuer that discovery names, but not that against the one that was asked.
  if (plainIssuer(iss) !== issuer)
    throw new Error(`The provider calls itself ${iss}, but TONEMARK_OIDC_ISSUER is ${issuer}.`)
  return { issuer, subject: sub, email, emailVerified: email_verified === true, name: name ?? preferred_username }
}
