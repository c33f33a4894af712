// Pearson's test of independence, without Yates's correction.
import { chiSquaredTail } from './distributions.ts'

/** The usual rule: cells that expect fewer than this make the p-value rough. */
export const SMALL_EXPECTED_COUNT = 5

export interface ChiSquared {
  statistic: number
  degreesOfFreedom: number
  p: number
  cells: number
  /** Those that expect fewer than `SMALL_EXPECTED_COUNT`. */
  smallCells: number
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0)

/** Empty rows and columns are left out. Null unless two of each remain. */
export function chiSquaredTest(counts: number[][]): ChiSquared | null {
  const rows = counts.filter((row) => total(row) > 0)
  const columnTotals = (rows[0] ?? []).map((_, column) => total(rows.map((row) => row[column]!)))
  const columns = columnTotals.filter((sum) => sum > 0).length
  if (rows.length < 2 || columns < 2) return null
  const n = total(columnTotals)
  let [statistic, smallCells] = [0, 0]
  for (const row of rows) {
    const rowTotal = total(row)
    row.forEach((observed, column) => {
      const expected = (rowTotal * columnTotals[column]!) / n
      if (expected === 0) return
      statistic += (observed - expected) ** 2 / expected
      if (expected < SMALL_EXPECTED_COUNT) smallCells++
    })
  }
  const degreesOfFreedom = (rows.length - 1) * (columns - 1)
  const p = chiSquaredTail(statistic, degreesOfFreedom)
  return { statistic, degreesOfFreedom, p, cells: rows.length * columns, smallCells }
}
