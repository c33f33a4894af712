import { groupValues } from '@tonemark/charts/group-values'
import type { Notation } from '@tonemark/charts/notation'
import type { EstimateFragment } from '../../generated/graphql.ts'
import type { Drawing } from '../results/chart.tsx'
import type { Gap } from './results.ts'

interface Group {
  name: string
  ungrouped: boolean
  compared: boolean
  n?: number
  subjects?: number
  metric: EstimateFragment
}

/** An audit, with the name of its model or source where it stands among others. */
export interface Block {
  name?: string
  groups: Group[]
  gap: EstimateFragment
}

/** What is measured. Without a notation, it is written in decimals. */
export interface Measure {
  title: string
  /** As it stands within a sentence. */
  words: string
  notation?: Notation
}

export const blockOf = ({ groups, disparity: { gap } }: Gap, name?: string): Block => ({ name, groups, gap })

export const standingOf = ({ ungrouped, compared }: Pick<Group, 'ungrouped' | 'compared'>): string | undefined =>
  ungrouped ? 'in no group' : compared ? undefined : 'too small'

/** Each group's value with its interval, over a band as wide as the gap. Several audits share one axis. */
export function groupPlot(blocks: Block[], style: Measure, headers: { groups: string; blocks?: string }): Drawing {
  return {
    table: {
      columns: [
        headers.blocks ?? [],
        headers.groups,
        style.title,
        'low',
        'high',
        'n',
        'subjects',
        'left out of the gap',
        'reason',
      ].flat(),
      rows: blocks.flatMap(({ name, groups }) =>
        groups.map(({ metric: { value, low, high, reason }, ...group }) => [
          ...(headers.blocks ? [name] : []),
          ...[group.name, value, low, high, group.n, group.subjects, standingOf(group), reason],
        ]),
      ),
    },
    plot: groupValues(blocks, style.title, style.notation),
  }
}
