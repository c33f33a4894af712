import { Anchor, Text } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import type { PredictionSetSummaryFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { count, date } from '../../ui/format.ts'
import { Section } from '../../ui/page.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { ExportMenu } from './export-menu.tsx'

graphql(`
  fragment PredictionSetSummary on PredictionSet {
    name
    count
    positives
    classes
    provenance {
      positive
      note
      fileName
      recordedAt
    }
  }
`)

function truthText({ positives, classes, provenance: { positive } }: PredictionSetSummaryFragment): string {
  if (positives == null) return `${count(classes.length)} ${classes.length === 1 ? 'class' : 'classes'}`
  return `${count(positives)} positive${positive.length > 0 ? ` (${positive.join(', ')})` : ''}`
}

export function PredictionList({ sets }: { sets: PredictionSetSummaryFragment[] }): ReactNode {
  const { slug } = useDataset()
  if (sets.length === 0) return null
  return (
    <Section title="Prediction sets" description="Open one to audit it by skin tone.">
      <DataTable
        label="Prediction sets"
        empty="None yet."
        rows={sets}
        rowId={({ name }) => name}
        columns={[
          {
            header: 'Name',
            cell: ({ name }) => (
              <Anchor component={Link} size="sm" href={datasetPath(slug, 'audit', { predictions: name })}>
                {name}
              </Anchor>
            ),
          },
          { header: 'Images', end: true, cell: (set) => count(set.count) },
          { header: 'Truth', cell: truthText },
          {
            header: 'Provenance',
            cell: ({ provenance: { note, fileName, recordedAt } }) => (
              <Text size="sm" c="dimmed" miw={240} maw={480}>
                {note && `${note} · `}
                {[fileName ?? [], date(recordedAt)].flat().join(', ')}
              </Text>
            ),
          },
          { header: 'Export', cell: ({ name }) => <ExportMenu table="predictions" choices={{ name }} of={name} /> },
        ]}
      />
    </Section>
  )
}
