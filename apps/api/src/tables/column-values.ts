import { FaultList } from '../platform/faults.ts'
import { isMissing } from './numbers.ts'
import type { Table } from './read-table.ts'

export const MAX_COLUMN_VALUES = 1000

/** From all rows, since a file sorted by this column shows one value at its top. Faulty rows are left for the import. */
export async function columnValues(table: Table, column: string): Promise<{ value: string; count: number }[] | null> {
  const counts = new Map<string, number>()
  for await (const { rows } of table.read([column], new FaultList())) {
    for (const [cell] of rows) if (!isMissing(cell!)) counts.set(cell!, (counts.get(cell!) ?? 0) + 1)
    if (counts.size > MAX_COLUMN_VALUES) return null
  }
  return [...counts]
    .map(([value, count]) => ({ value, count }))
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
}
