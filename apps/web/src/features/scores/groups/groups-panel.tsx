import { Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { PanelProps } from '../panels.ts'
import { GroupTable } from './group-table.tsx'
import { ZTable } from './z-table.tsx'

export function GroupsPanel({ question }: PanelProps): ReactNode {
  return (
    <Stack gap="lg">
      <GroupTable question={question} />
      {question.factors.length > 0 && <ZTable question={question} />}
    </Stack>
  )
}
