import { Group, NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import type { SeparationFragment } from '../../../generated/graphql.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'

/** Which two groups the error rates are between, where there are more than two. */
export function PairChoice({ names, separation }: { names: string[]; separation: SeparationFragment }): ReactNode {
  const { darker, lighter } = separation
  if (names.length <= 2 || darker == null || lighter == null) return null
  const select = (label: string, value: string, other: string): ReactNode => (
    <NativeSelect
      {...{ label, value }}
      data={names.filter((name) => name !== other)}
      onChange={(event) => changeUrl({ between: JSON.stringify([event.currentTarget.value, other]) })}
    />
  )
  return (
    <Group gap="xs">
      {select('Compare the group', darker, lighter)}
      {select('With the group', lighter, darker)}
    </Group>
  )
}
