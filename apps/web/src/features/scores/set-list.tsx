import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { count, counted, date, word } from '../../ui/format.ts'
import { Section } from '../../ui/page.tsx'
import { ExportMenu } from '../overview/export-menu.tsx'
import type { ScoreSet } from './score-sets.ts'

function leftOut({ selfComparisons, failed, repeatsDropped, repeated }: ScoreSet): string {
  const dropped = [
    selfComparisons > 0 && counted(selfComparisons, 'self-comparison'),
    failed > 0 && counted(failed, 'failed comparison'),
    repeatsDropped > 0 && counted(repeatsDropped, 'repeat'),
  ].filter(Boolean)
  return `${dropped.join(', ') || 'Nothing'}${repeated > 0 ? `. Kept: ${counted(repeated, 'repeat')}` : ''}`
}

const columns: Column<ScoreSet>[] = [
  {
    header: 'Name',
    cell: ({ name, algorithm, direction }) => (
      <>
        <Text size="sm" fw={500} miw={`${Math.min(name.length, 22)}ch`}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {[word(direction), algorithm ?? []].flat().join(' · ')}
        </Text>
      </>
    ),
  },
  { header: 'Mated', end: true, cell: ({ mated }) => count(mated) },
  { header: 'Non-mated', end: true, cell: ({ nonMated }) => count(nonMated) },
  { header: 'Samples', end: true, cell: ({ samples }) => (samples > 0 ? count(samples) : 'n/a') },
  { header: 'Left out', cell: leftOut },
  {
    header: 'Provenance',
    cell: ({ note, matedRule, fileName, recordedBy, recordedAt }) => (
      <Text size="xs" c="dimmed" miw={240} maw={420}>
        {note && `${note} · `}Mated by {matedRule} · {[fileName ?? [], recordedBy, date(recordedAt)].flat().join(', ')}
      </Text>
    ),
  },
  { header: 'Export', cell: ({ name }) => <ExportMenu table="scores" choices={{ name }} of={name} /> },
]

export function SetList({ sets }: { sets: ScoreSet[] }): ReactNode {
  return (
    <Section title="Score sets" description="What each import stored, and what it left out.">
      <DataTable label="Score sets" rows={sets} rowId={({ name }) => name} columns={columns} />
    </Section>
  )
}
