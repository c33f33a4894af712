import { MOST_SERIES } from '@tonemark/charts/legend'
import { count } from '../../ui/format.ts'
import { standingOf } from '../audit/group-plot.ts'

interface Group {
  name: string
  ungrouped: boolean
  compared: boolean
}

export type Row<Of> = Of & { standing?: string; pooled?: boolean }

/** The groups, and then all comparisons. */
export function rowsOf<Of extends Group>({ groups, overall }: { groups: Of[]; overall: Of }): Row<Of>[] {
  const own = groups.map((group) => ({ ...group, standing: standingOf(group) }))
  return [...own, { ...overall, name: 'All comparisons', pooled: true }]
}

export const nameWithStanding = ({ name, standing }: Row<Group>): string =>
  standing === 'too small' ? `${name} (too small)` : name

/** As many as a chart can tell apart, those that are compared before the others, with a note if that is not all. */
export function drawnRows<Of extends Group>(rows: Row<Of>[]): { drawn: Row<Of>[]; note: string } {
  if (rows.length <= MOST_SERIES + 1) return { drawn: rows, note: '' }
  const kept = rows.filter(({ pooled, compared }) => compared && !pooled).slice(0, MOST_SERIES)
  return {
    drawn: rows.filter((row) => row.pooled || kept.includes(row)),
    note: ` It draws ${kept.length} of ${count(rows.length - 1)} groups. The CSV has them all.`,
  }
}
