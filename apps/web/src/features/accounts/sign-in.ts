import { signIn } from 'next-auth/react'

const refusals: Partial<Record<string, string>> = {
  CredentialsSignin: 'The email or password is wrong.',
  RATE_LIMITED: 'Too many attempts. Wait a few minutes, then try again.',
}

export async function signInWithPassword(email: string, password: string): Promise<void> {
  // Left to itself, next-auth would send this page's address as the callback, with any token in its fragment.
  const result = await signIn('credentials', { email, password, redirect: false, callbackUrl: '/' })
  if (!result?.ok || result.error) throw new Error(refusals[result?.error ?? ''] ?? 'Signing in failed. Try again.')
}

/** What to do with the identity besides signing in: accept a link's token, or connect it to the signed-in account. */
export type ProviderIntent = { link: string } | { connect: true }

/** Leaves for the provider, and comes back to `callbackUrl`. */
export async function signInWithProvider(callbackUrl: string, intent?: ProviderIntent): Promise<void> {
  await signIn('oidc', { ...intent, callbackUrl })
}
