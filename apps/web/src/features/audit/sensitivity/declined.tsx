import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import { Card } from '../../../ui/page.tsx'
import { QueryButton } from '../../results/query-button.tsx'

interface Props {
  title: string
  what: string
  reason: string | null | undefined
  query: SentQuery
}

/** Stands in for a chart that the data cannot give. */
export function Declined({ title, what, reason, query }: Props): ReactNode {
  return (
    <Card level={2} title={title} actions={<QueryButton query={query} of={title} />}>
      <Text size="sm">
        <b>{what}</b> {reason}
      </Text>
    </Card>
  )
}
