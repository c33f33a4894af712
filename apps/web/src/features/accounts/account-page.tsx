'use client'
import { Paper, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { notifications } from '@mantine/notifications'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { request } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Form } from '../../ui/form.tsx'
import { word } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Page, Section } from '../../ui/page.tsx'
import { Main } from '../shell/main.tsx'
import { useViewer } from '../shell/viewer.ts'
import { ApiTokens } from './api-tokens.tsx'
import { ProviderSection } from './provider-section.tsx'
import { signInWithPassword } from './sign-in.ts'

const credentialsQuery = graphql(`
  query Credentials {
    signInProvider
    viewer {
      hasPassword
      identity {
        label
      }
    }
  }
`)

const changePasswordMutation = graphql(`
  mutation ChangePassword($current: String!, $password: String!) {
    changePassword(current: $current, password: $password)
  }
`)

function PasswordForm({ email }: { email: string }): ReactNode {
  const form = useForm({ initialValues: { current: '', password: '' } })
  const change = useMutation({
    mutationFn: async () => {
      await request(changePasswordMutation, form.values)
      // A new password ends every earlier sign-in, this browser's too.
      await signInWithPassword(email, form.values.password)
    },
    onSuccess: () => {
      form.reset()
      notifications.show({ message: 'Password changed.' })
    },
  })
  return (
    <Paper withBorder p="md" maw={440}>
      <Form submit="Change password" status={change} onSubmit={() => change.mutate()}>
        <TextInput
          label="Current password"
          type="password"
          autoComplete="current-password"
          required
          {...form.getInputProps('current')}
        />
        <TextInput
          label="New password"
          type="password"
          autoComplete="new-password"
          required
          {...form.getInputProps('password')}
        />
      </Form>
    </Paper>
  )
}

function Credentials({ email }: { email: string }): ReactNode {
  const query = useApiQuery(credentialsQuery, {}, ({ signInProvider, viewer }) => ({
    provider: signInProvider,
    ...viewer!,
  }))
  return (
    <Loaded query={query} height={260}>
      {({ provider, identity, hasPassword }) => (
        <Stack gap="lg">
          {provider && <ProviderSection provider={provider} identity={identity} hasPassword={hasPassword} />}
          <Section title="Password">
            {hasPassword ? (
              <PasswordForm email={email} />
            ) : (
              <Text size="sm">This account has no password. To set one, ask an administrator for a reset link.</Text>
            )}
          </Section>
        </Stack>
      )}
    </Loaded>
  )
}

export function AccountPage(): ReactNode {
  const { user } = useViewer()
  return (
    <Main>
      <Page title="Account" description={user && `${user.name} · ${user.email} · ${word(user.role)}`}>
        <ApiTokens />
        {user && <Credentials email={user.email} />}
      </Page>
    </Main>
  )
}
