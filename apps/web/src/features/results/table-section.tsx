import { Button, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { SentQuery } from '../../api/use-api-query.ts'
import { quiet } from '../../ui/dialog-button.tsx'
import { counted, slugify } from '../../ui/format.ts'
import { Section } from '../../ui/page.tsx'
import { save } from '../../ui/save.ts'
import { useDataset } from '../shell/dataset.ts'
import { csvText, type CsvTable } from './csv.ts'
import { QueryButton } from './query-button.tsx'

interface Props {
  title: string
  description: string
  /** Undefined while it loads. */
  csv?: CsvTable
  query: SentQuery
  children: ReactNode
}

/** The frame of a result that is a table: its CSV, and the query behind it. */
export function TableSection({ title, description, csv, query, children }: Props): ReactNode {
  const { slug, synthetic } = useDataset()
  const name = slugify(`${synthetic ? 'synthetic' : ''} ${slug} ${title}`)
  return (
    <Section
      title={title}
      description={description}
      actions={
        <>
          <Button
            {...quiet}
            aria-label={`CSV of “${title}”`}
            disabled={!csv}
            onClick={() => save(`${name}.csv`, 'text/csv', csvText(csv!, synthetic))}
          >
            CSV
          </Button>
          <QueryButton query={query} of={title} />
        </>
      }
    >
      {children}
    </Section>
  )
}

const mostNamed = 4

/** Notes under a table, on why a group lacks a figure or an interval. */
export function Reasons({ of }: { of: [group: string, estimate: { reason?: string | null }][] }): ReactNode {
  const groupsBy = new Map<string, Set<string>>()
  for (const [group, { reason }] of of) {
    if (reason) groupsBy.set(reason, (groupsBy.get(reason) ?? new Set<string>()).add(group))
  }
  if (groupsBy.size === 0) return null
  return (
    <Stack gap={4}>
      {[...groupsBy].map(([reason, groups]) => (
        <Text key={reason} size="xs" c="dimmed">
          {groups.size > mostNamed ? counted(groups.size, 'group') : [...groups].join('; ')}: {reason}
        </Text>
      ))}
    </Stack>
  )
}
