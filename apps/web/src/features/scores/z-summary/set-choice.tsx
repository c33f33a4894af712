import { Checkbox, Group } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import * as z from 'zod/mini'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { listIn } from '../../colour/choice-list.ts'
import type { ScoreSet } from '../score-sets.ts'

interface ChosenSets {
  /** The names of the sets that can be grouped. */
  offered: string[]
  scores: string[]
}

/** The URL's `sets`, or else all that are offered. */
export function useChosenSets(sets: ScoreSet[]): ChosenSets {
  const url = useUrlState()
  const offered = sets.flatMap(({ name, samples }) => (samples > 0 ? name : []))
  // The default changes as the dataset grows, so a copied link must name its own.
  const unnamed = !url.sets && JSON.stringify(offered)
  useEffect(() => {
    if (unnamed) changeUrl({ sets: unnamed }, { replace: true })
  }, [unnamed])
  return { offered, scores: url.sets ? listIn(z.string(), url.sets) : offered }
}

export function SetChoice({ label, offered, scores }: ChosenSets & { label: string }): ReactNode {
  return (
    <Checkbox.Group label={label} value={scores} onChange={(names) => changeUrl({ sets: JSON.stringify(names) })}>
      <Group gap="6px 16px" mt={6} mah={160} style={{ overflowY: 'auto' }}>
        {[...new Set([...offered, ...scores])].map((name) => (
          <Checkbox key={name} size="xs" value={name} label={name} />
        ))}
      </Group>
    </Checkbox.Group>
  )
}
