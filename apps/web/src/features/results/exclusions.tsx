import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { count } from '../../ui/format.ts'

export function Exclusions({ exclusions }: { exclusions: { reason: string; count: number }[] }): ReactNode {
  if (exclusions.length === 0) return null
  return (
    <Text size="xs" c="dimmed">
      Left out:{' '}
      {exclusions.map((exclusion) => `${exclusion.reason.replace(/\.$/, '')} (${count(exclusion.count)})`).join('; ')}.
    </Text>
  )
}
