'use client'
import { Divider, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Form } from '../../ui/form.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import { PublicFrame } from '../shell/public-frame.tsx'
import { ProviderButton } from './provider-button.tsx'
import { ProviderFailure } from './provider-failure.tsx'
import { returnAddress } from './return-address.ts'
import { signInWithPassword } from './sign-in.ts'

const waysInQuery = graphql(`
  query WaysIn {
    needsSetup
    signInProvider
  }
`)

export function SignInPage(): ReactNode {
  // After a failure at the provider, next-auth hands the way back over as `callbackUrl`.
  const { callbackUrl, next = callbackUrl } = useUrlState()
  const waysIn = useApiQuery(waysInQuery, {}, (answer) => answer)
  const form = useForm({ initialValues: { email: '', password: '' } })
  const signIn = useMutation({
    mutationFn: () => signInWithPassword(form.values.email, form.values.password),
    onSuccess: () => location.assign(returnAddress(next, location.origin)),
  })
  return (
    <PublicFrame title="Sign in">
      <Loaded query={waysIn} height={220}>
        {({ needsSetup, signInProvider }) => (
          <Stack gap="md">
            {signInProvider && <ProviderFailure provider={signInProvider} />}
            {signInProvider && !needsSetup && (
              <>
                <ProviderButton next={next}>Sign in with {signInProvider}</ProviderButton>
                <Divider label="or with a password" />
              </>
            )}
            {needsSetup ? (
              <Text size="sm">
                This server has no administrator yet. Open the one-time link that it printed when it started.
              </Text>
            ) : (
              <Form submit="Sign in" status={signIn} onSubmit={() => signIn.mutate()}>
                <TextInput
                  label="Email"
                  type="email"
                  autoComplete="username"
                  required
                  autoFocus
                  {...form.getInputProps('email')}
                />
                <TextInput
                  label="Password"
                  type="password"
                  autoComplete="current-password"
                  description="Forgotten it? An administrator can make you a reset link."
                  required
                  {...form.getInputProps('password')}
                />
              </Form>
            )}
          </Stack>
        )}
      </Loaded>
    </PublicFrame>
  )
}
