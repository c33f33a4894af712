// Charts and tables that several kinds of section use.
import type { Estimate } from '@tonemark/core'
import { type Block, chart, MAX_COLUMNS, table } from './blocks.ts'
import { count, type Format, percent } from './wording.ts'

/** A taller chart would not fit a printed page, and its table says the same. */
export const MAX_CHART_ROWS = 46

export interface IntervalRow {
  name: string
  estimate: Estimate
  /** Drawn on a tinted band. */
  current?: boolean
}

interface Axis {
  measure: string
  format: Format
  tickFormat?: Format
  /** Values that it must reach. */
  span?: number[]
  reference?: number
}

/** No chart where there is nothing to draw, or too much. */
export function intervalChart(
  caption: string,
  rows: IntervalRow[],
  { format, tickFormat: ticks, ...axis }: Axis,
): Block[] {
  if (rows.length > MAX_CHART_ROWS || rows.every(({ estimate }) => estimate.value === null)) return []
  const tickFormat = format === percent ? '~%' : ticks
  return [
    chart(caption, { rows, ...axis }, (data, { intervals }) =>
      intervals({ ...data, format, tickFormat, rowHeight: rows.length > 20 ? 16 : 22 }),
    ),
  ]
}

/** To what fits along the side of a heat map. */
const shortened = (title: string): string => title.replace(/^(.{20}).{2,}(.{20})$/su, '$1…$2')

interface Counts {
  counts: number[][]
  /** Of the rows, and equally of the columns. */
  names: string[]
  rowTitle: string
  columnTitle: string
}

/** A square table of counts with its heat map or, where that is too wide, a list of the cells that are not empty. */
export function countGrid(caption: string, grid: Counts): Block[] {
  const { counts, names, rowTitle, columnTitle } = grid
  if (names.length >= MAX_COLUMNS) {
    const rows = counts.flatMap((line, row) =>
      line.flatMap((n, column) => (n > 0 ? [[names[row]!, names[column]!, count(n)]] : [])),
    )
    return [table(caption, [rowTitle, columnTitle, 'Count'], rows)]
  }
  const most = Math.max(1, ...counts.flat())
  return [
    chart(caption, grid, ({ counts, names, rowTitle, columnTitle }, { cellGrid, cellColours }) =>
      cellGrid({
        ...{ names, rowTitle: shortened(rowTitle), columnTitle: shortened(columnTitle) },
        cells: counts.flatMap((line, row) =>
          line.map((n, column) => ({ row, column, text: count(n), colours: cellColours(n / most) })),
        ),
      }),
    ),
    table(
      `${caption} Rows are ${rowTitle}, and columns ${columnTitle}.`,
      [rowTitle, ...names],
      counts.map((line, row) => [names[row]!, ...line.map(count)]),
    ),
  ]
}
