import { Badge, Text } from '@mantine/core'
import type { ReactNode } from 'react'

/** For a table's first column. `standing` says why the group stays out of gaps. */
export function GroupName({ name, standing }: { name: string; standing?: string }): ReactNode {
  return (
    <>
      <Text size="sm" fw={500} miw={`${Math.min(name.length, 18)}ch`}>
        {name}
      </Text>
      {standing && (
        <Badge size="sm" color="gray" c="dimmed" miw="max-content">
          {standing}
        </Badge>
      )}
    </>
  )
}
