// Tables without a header, whose columns are known by their number: lists, and the output of other programs.
import { Refusal } from '../platform/errors.ts'
import { layoutsOf } from './formats.ts'
import { isContent, topRows } from './header.ts'
import type { TableFile, TableOptions } from './layout.ts'
import { TABLE_LIMITS } from './limits.ts'
import { Table } from './read-table.ts'

export interface HeadlessShape {
  /** The columns' names, for each width that the table may have. */
  widths: string[][]
  /** Tells a row of data from a title or a header above it. */
  isData(cells: string[]): boolean
  /** What a row looks like, for a file that has none. */
  expected: string
}

/** Of the separators or sheets, it takes the first under which the most rows have one of the shapes. */
export async function findHeadless(
  file: TableFile,
  shape: HeadlessShape,
  options: TableOptions,
): Promise<Table | undefined> {
  const layouts = await layoutsOf(file, { ...options, words: true }, true)
  let best: Table | undefined
  for (const layout of layouts.filter(({ sheet }) => !options.sheet || !sheet || sheet === options.sheet)) {
    const top = await topRows(layout, 2 * TABLE_LIMITS.headerRow)
    const isData = top.map((row) => isContent(row) && shape.isData(row.map((cell) => cell.trim())))
    const row = options.headerRow ?? isData.indexOf(true)
    for (const columns of shape.widths) {
      const fit = top.filter((cells, at) => isData[at] && cells.length === columns.length).length
      if (fit <= (best?.header.fit ?? 0)) continue
      const titleRows = top.slice(0, row).filter(isContent).length
      const width = { minCells: columns.length, maxCells: columns.length }
      best = new Table(file.name, { layout, columns, row, titleRows, ...width, found: 0, fit, headless: true }, [])
    }
  }
  return best
}

export async function openHeadless(file: TableFile, shape: HeadlessShape, options: TableOptions): Promise<Table> {
  const table = await findHeadless(file, shape, options)
  if (table) return table
  throw new Refusal('BAD_INPUT', `${file.name} has no row near its top with ${shape.expected}.`)
}
