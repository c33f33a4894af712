import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { percent } from '../../ui/format.ts'

interface Props {
  /** A consensus model's probabilities, or the shares of an iris's votes, in the order of the categories. */
  shares?: number[] | null
  categories?: { label: string }[]
}

/** Any less would be written as 0%. */
const LEAST_SHARE = 0.005

export function LabelShares({ shares, categories }: Props): ReactNode {
  if (!shares || !categories) return null
  return (
    <Text size="xs" c="dimmed">
      {categories
        .map(({ label }, at) => ({ label, share: shares[at] ?? 0 }))
        .filter(({ share }) => share >= LEAST_SHARE)
        .sort((a, b) => b.share - a.share)
        .map(({ label, share }) => `${label}: ${percent(share, 0)}`)
        .join(', ')}
    </Text>
  )
}
