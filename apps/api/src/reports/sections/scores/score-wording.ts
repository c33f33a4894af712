// How a report writes error rates, and names the groups of a score analysis.
import { boundedRate, isBound, rate } from '@tonemark/charts/score-numbers'
import type { Estimate } from '@tonemark/core'
import { estimateCell, estimateText, intervalNote } from '../../wording.ts'
import type { Named } from './figures.ts'

/** What every part of a score analysis's text needs. */
export interface Focus {
  level: number
  distance: boolean
  weight: number
}

export const rateCell = (estimate: Estimate): string =>
  isBound(estimate) ? boundedRate(estimate) : estimateCell(estimate, rate)

export const rateText = (estimate: Estimate, level: number): string =>
  isBound(estimate) ? `below ${rate(estimate.high!)} (no error was seen)` : estimateText(estimate, rate, level)

export const rateNote = (level: number): string =>
  `${intervalNote(level)} "<" marks an upper bound, where no error was seen.`

export type Row<Of> = Of & { pooled?: boolean }

/** The groups and then all comparisons, under the names that tables and charts print. */
export const rowsOf = <Of extends Named>({ groups, overall }: { groups: Of[]; overall: Of }): Row<Of>[] => [
  ...groups.map((group) =>
    group.compared || group.ungrouped ? group : { ...group, name: `${group.name} (too small)` },
  ),
  { ...overall, name: 'All comparisons', pooled: true },
]

/** Where a chart cannot hold every group, it draws all comparisons alone. */
export const drawnRows = <Of>(rows: Of[], mostGroups: number): Of[] =>
  rows.length > mostGroups + 1 ? rows.slice(-1) : rows
