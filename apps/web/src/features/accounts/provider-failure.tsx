import type { ReactNode } from 'react'
import { Notice } from '../../ui/notice.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'

/** The codes in capitals are the server's own, and the others are next-auth's. The URL itself is never shown. */
function explanation(code: string, provider: string): string {
  switch (code) {
    case 'NO_ACCOUNT':
      return `No account here is connected to your ${provider} sign-in. If you have one, sign in with its password and connect ${provider} on the Account page. If not, ask for an invitation.`
    case 'EMAIL_TAKEN':
      return `An account here has your email, but is not connected to your ${provider} sign-in. Sign in with its password and connect ${provider} on the Account page, or ask an administrator for a reset link.`
    case 'NO_EMAIL':
      return `${provider} gave no email address to name your account by. Open your link again and choose a password.`
    case 'EMAIL_UNVERIFIED':
      return `${provider} did not confirm your email address, so no account was made. Ask for an invitation.`
    case 'DEACTIVATED':
      return 'Your account is deactivated. Ask an administrator.'
    case 'IDENTITY_TAKEN':
      return `That ${provider} sign-in is connected to another account here.`
    case 'ALREADY_CONNECTED':
      return `This account is connected to another ${provider} sign-in. Disconnect that one first.`
    case 'LINK_UNUSABLE':
      return 'Your link is used, expired or revoked. Ask whoever sent it for a new one.'
    case 'LINK_FOR_ANOTHER':
      return `The invitation is for another email than that of the account connected to your ${provider} sign-in. Ask for an invitation to that account's email.`
    case 'LINK_NEEDS_PASSWORD':
      return `The invitation is for an account that is not connected to your ${provider} sign-in. Open the link again, and enter that account's password.`
    case 'SIGNED_OUT':
      return `You were signed out before ${provider} was connected. Sign in, then try again.`
    case 'OAuthSignin':
      return `${provider} could not be reached. Try again, or tell an administrator: the server's log has the cause.`
    default:
      return `Signing in with ${provider} was cancelled, took too long or failed. Try again. If it keeps failing, the server's log has the cause.`
  }
}

/** Why the browser came back from the provider without signing in, if it did. */
export function ProviderFailure({ provider }: { provider: string }): ReactNode {
  const { error } = useUrlState()
  return error ? <Notice tone="error">{explanation(error, provider)}</Notice> : null
}
