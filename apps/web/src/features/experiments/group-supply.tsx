import { Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { DataTable } from '../../ui/data-table.tsx'
import { count } from '../../ui/format.ts'
import { Exclusions } from '../results/exclusions.tsx'
import type { Experiment } from './experiment.ts'

/** What a plan or an experiment has to draw from. */
export function GroupSupply({
  groups,
  arms,
  exclusions,
}: Pick<Experiment, 'groups' | 'arms' | 'exclusions'>): ReactNode {
  return (
    <Stack gap={6}>
      <DataTable
        label="Images of each group"
        rows={groups}
        columns={[
          { header: 'Group', cell: ({ name }) => name },
          { header: 'Benign', end: true, cell: ({ benign }) => count(benign) },
          { header: 'Malignant', end: true, cell: ({ malignant }) => count(malignant) },
          { header: 'Subjects', end: true, cell: ({ subjects }) => count(subjects) },
        ]}
      />
      <Exclusions exclusions={exclusions} />
      <Text size="sm">Arms: {arms.map(({ name }) => name).join(', ')}.</Text>
    </Stack>
  )
}
