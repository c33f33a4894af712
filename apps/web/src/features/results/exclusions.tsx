import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { count } from '../../ui/format.ts'

interface Props {
  exclusions: { reason: string; count: number }[]
  /** What they were left out of, where a page has several results. */
  of?: string
}

export function Exclusions({ exclusions, of }: Props): ReactNode {
  if (exclusions.length === 0) return null
  return (
    <Text size="xs" c="dimmed">
      Left out{of && ` of ${of}`}:{' '}
      {exclusions.map((exclusion) => `${exclusion.reason.replace(/\.$/, '')} (${count(exclusion.count)})`).join('; ')}.
    </Text>
  )
}
