import { Button } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Failure } from '../../ui/notice.tsx'
import { returnAddress } from './return-address.ts'
import { type ProviderIntent, signInWithProvider } from './sign-in.ts'

interface Props {
  intent?: ProviderIntent
  /** The page to come back to. */
  next?: string
  children: ReactNode
}

export function ProviderButton({ intent, next, children }: Props): ReactNode {
  const leave = useMutation({ mutationFn: () => signInWithProvider(returnAddress(next, location.origin), intent) })
  return (
    <>
      <Button variant="default" loading={leave.isPending} onClick={() => leave.mutate()}>
        {children}
      </Button>
      <Failure error={leave.error} />
    </>
  )
}
