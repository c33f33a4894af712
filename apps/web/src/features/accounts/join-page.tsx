'use client'
import { Divider, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useHash } from '@mantine/hooks'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { request } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { AccountLinkQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { Form } from '../../ui/form.tsx'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { PublicFrame } from '../shell/public-frame.tsx'
import { ProviderButton } from './provider-button.tsx'
import { signInWithPassword } from './sign-in.ts'

const linkQuery = graphql(`
  query AccountLink($token: String!) {
    accountLink(token: $token) {
      kind
      email
      datasetName
      role
      hasAccount
    }
    signInProvider
    viewer {
      user {
        email
      }
    }
  }
`)

const redeemMutation = graphql(`
  mutation RedeemAccountLink($token: String!, $email: String, $name: String, $password: String) {
    redeemAccountLink(token: $token, email: $email, name: $name, password: $password)
  }
`)

const wording = {
  SETUP: { title: 'Set up Tonemark', submit: 'Create account' },
  INVITATION: { title: 'Join Tonemark', submit: 'Accept invitation' },
  RESET: { title: 'Choose a new password', submit: 'Set password' },
}

type Link = NonNullable<AccountLinkQuery['accountLink']>

function introduction({ kind, datasetName, role }: Link): string {
  if (kind === 'SETUP') return 'Create the first account. It will be the administrator of this server.'
  if (kind === 'RESET') return 'This link works once.'
  return datasetName && role
    ? `You are invited to “${datasetName}” as ${role.toLowerCase()}.`
    : 'You are invited to this server.'
}

interface Props {
  token: string
  link: Link
  signedInAs?: string
  provider?: string | null
}

function JoinForm({ token, link, signedInAs, provider }: Props): ReactNode {
  const form = useForm({ initialValues: { email: link.email ?? '', name: '', password: '' } })
  const returning = link.kind === 'INVITATION' && link.hasAccount
  const needsPassword = !returning || signedInAs !== link.email
  const needsName = link.kind !== 'RESET' && !returning
  const join = useMutation({
    mutationFn: async () => {
      const { email, name, password } = form.values
      if (returning) {
        if (needsPassword) await signInWithPassword(email, password)
        await request(redeemMutation, { token })
      } else {
        const answer = await request(redeemMutation, {
          token,
          password,
          name: needsName ? name : undefined,
          email: link.kind === 'SETUP' ? email : undefined,
        })
        await signInWithPassword(answer.redeemAccountLink, password)
      }
    },
    onSuccess: () => location.replace('/'),
  })
  return (
    <Form submit={wording[link.kind].submit} status={join} onSubmit={() => join.mutate()}>
      <Text size="sm" c="dimmed">
        {introduction(link)}
      </Text>
      {provider && needsPassword && link.kind !== 'RESET' && (
        <>
          <ProviderButton intent={{ link: token }}>Continue with {provider}</ProviderButton>
          <Divider label="or with a password" />
        </>
      )}
      <TextInput
        label="Email"
        type="email"
        autoComplete="username"
        required
        readOnly={link.kind !== 'SETUP'}
        {...form.getInputProps('email')}
      />
      {needsName && <TextInput label="Name" autoComplete="name" required {...form.getInputProps('name')} />}
      {needsPassword && (
        <TextInput
          label="Password"
          type="password"
          autoComplete={returning ? 'current-password' : 'new-password'}
          description={
            returning ? 'You have an account here: enter its password.' : 'A few unrelated words make a good one.'
          }
          required
          {...form.getInputProps('password')}
        />
      )}
    </Form>
  )
}

export function JoinPage(): ReactNode {
  const token = useHash({ getInitialValueInEffect: true })[0].slice(1)
  const query = useApiQuery(linkQuery, { token }, (answer) => answer, { enabled: token !== '' })
  const kind = query.data?.accountLink?.kind
  const unusable = (
    <>
      <Text size="sm" mb="md">
        This link is incomplete, used or expired. Ask whoever sent it for a new one.
      </Text>
      <LinkButton href="/sign-in" variant="default">
        Sign in
      </LinkButton>
    </>
  )
  return (
    <PublicFrame title={wording[kind ?? 'INVITATION'].title}>
      {token === '' ? (
        <div>{unusable}</div>
      ) : (
        <Loaded query={query} height={260}>
          {({ accountLink, viewer, signInProvider }) =>
            accountLink ? (
              <JoinForm
                key={token}
                token={token}
                link={accountLink}
                signedInAs={viewer?.user?.email}
                provider={signInProvider}
              />
            ) : (
              unusable
            )
          }
        </Loaded>
      )}
    </PublicFrame>
  )
}
