import { Group, Paper, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { graphql } from '../../generated/index.ts'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import { Section } from '../../ui/page.tsx'
import { ProviderButton } from './provider-button.tsx'
import { ProviderFailure } from './provider-failure.tsx'

const disconnectMutation = graphql(`
  mutation DisconnectIdentity {
    disconnectIdentity
  }
`)

interface Props {
  provider: string
  identity?: { label: string } | null
  hasPassword: boolean
}

export function ProviderSection({ provider, identity, hasPassword }: Props): ReactNode {
  return (
    <Section title={`Sign-in with ${provider}`}>
      <Paper withBorder p="md" maw={440}>
        <Stack gap="md">
          <ProviderFailure provider={provider} />
          {identity ? (
            <Group justify="space-between" gap="xs">
              <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
                Connected as {identity.label}.
              </Text>
              {hasPassword && (
                <ConfirmButton
                  label="Disconnect"
                  title={`Disconnect ${provider}`}
                  operation={disconnectMutation}
                  variables={{}}
                >
                  You will need your password to sign in. Browsers that are signed in stay so until you change it.
                </ConfirmButton>
              )}
            </Group>
          ) : (
            <>
              <Text size="sm">Once connected, you can sign in either way.</Text>
              <ProviderButton intent={{ connect: true }} next="/account">
                Connect {provider}
              </ProviderButton>
            </>
          )}
        </Stack>
      </Paper>
    </Section>
  )
}
