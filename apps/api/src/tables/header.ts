import { Refusal } from '../platform/errors.ts'
import { columnFinder, listNames } from './column-names.ts'
import { unguardFormula } from './formulas.ts'
import { isBlank, type Layout, type RawRow, type TableFile, type TableOptions } from './layout.ts'
import { count, pastLimit, TABLE_LIMITS } from './limits.ts'

/** Rows under the header that show how well it fits. */
const SAMPLE_ROWS = 100

/** In cells and characters. Rows that are huge make a shorter sample. */
const SAMPLE_SIZE = 4_000_000
/** Only in delimited text can cells shift. */
const ANY_WIDTH = { minCells: 0, maxCells: Infinity }

export interface Header {
  layout: Layout
  columns: string[]
  /** Counts from 1; 0 where the format has no header row. */
  row: number
  /** Rows above it that are not blank. */
  titleRows: number
  /** The cells of a sound row, before any trailing separators and with them. */
  minCells: number
  maxCells: number
  /** How many of the wanted columns it has. */
  found: number
  /** How many of the rows from the header down are sound. */
  fit: number
  /** The file names no columns, and `row` is the last one above its data. */
  headless?: boolean
}

const filled = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length
const usedWidth = (cells: string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1
export const isContent = (row: RawRow): row is string[] => typeof row !== 'string' && usedWidth(row) > 0

/** The most frequent value; the largest of them in a tie. */
function mode(values: number[]): number {
  const times = (value: number): number => values.filter((other) => other === value).length
  return [...new Set(values)].sort((a, b) => times(b) - times(a) || b - a)[0] ?? 0
}

export async function topRows(layout: Layout, wanted: number): Promise<RawRow[]> {
  const top: RawRow[] = []
  let size = 0
  try {
    for await (const { rows } of layout.batches()) {
      for (const row of rows.slice(0, wanted - top.length)) {
        top.push(row)
        for (const cell of row) size += 1 + cell.length
      }
      if (top.length === wanted || size > SAMPLE_SIZE) break
    }
  } catch (error) {
    // Under the wrong separator a quote seems never to close. Under the right one, reading will meet the limit again.
    if (!(layout.delimiter && error instanceof Refusal && error.code === 'LIMIT_EXCEEDED')) throw error
    top.push(error.message)
  }
  if (layout.sheet === undefined) return top
  // A sheet's rows end at their last value.
  const width = Math.max(0, ...top.map((row) => row.length))
  return top.map((row) => Array.from({ length: width }, (_, index) => row[index] ?? ''))
}

const nameColumns = (cells: string[]): string[] =>
  cells.map((cell, index) => cell.trim().normalize('NFC') || `column ${index + 1}`)

function countFound(cells: string[], wanted: string[]): number {
  const find = columnFinder(nameColumns(cells.slice(0, TABLE_LIMITS.columns)))
  return wanted.filter((name) => find(name).length > 0).length
}

/** The first row as wide and as full as the usual one. Its first cell may be empty, as over the index of a data frame. */
function rowByShape(top: RawRow[]): number {
  const rows = top.filter(isContent)
  const width = mode(rows.map((cells) => cells.length))
  const fullest = Math.max(...rows.filter((cells) => cells.length === width).map(filled))
  const usual = Math.max(mode(rows.map(filled)), Math.floor(fullest / 2) + 1)
  const used = mode(rows.map(usedWidth))
  return top.findIndex(
    (row) =>
      isContent(row) &&
      (row.length === width || (used > 1 && usedWidth(row) === used)) &&
      filled(row) + (usual > 2 && isBlank(row[0]!) ? 1 : 0) >= usual,
  )
}

function rowByNames(top: RawRow[], wanted: string[]): number {
  const found = top.slice(0, TABLE_LIMITS.headerRow).map((row) => (isContent(row) ? countFound(row, wanted) : 0))
  const most = Math.max(0, ...found)
  const shaped = rowByShape(top)
  // A line such as `Sorted by, image` above the table has the name too, but not the shape.
  if (most === 0 || found[shaped] === most) return shaped < 0 ? top.findIndex(isContent) : shaped
  return found.indexOf(most)
}

async function headerOf(
  file: TableFile,
  layout: Layout,
  wanted: string[],
  options: TableOptions,
): Promise<Header | Refusal | undefined> {
  if (layout.columns) {
    if (layout.columns.length === 0) return undefined
    const found = countFound(layout.columns, wanted)
    const columns = nameColumns(layout.columns)
    return { layout, columns, row: 0, titleRows: 0, ...ANY_WIDTH, found, fit: 0 }
  }
  const top = await topRows(layout, TABLE_LIMITS.headerRow + SAMPLE_ROWS)
  const index = options.headerRow ? options.headerRow - 1 : rowByNames(top, wanted)
  const cells = top[index]
  if (cells === undefined || !isContent(cells)) {
    const broken = top.findIndex((row) => typeof row === 'string')
    return broken < 0
      ? undefined
      : new Refusal('BAD_INPUT', `${file.name}, row ${broken + 1}: ${top[broken] as string}`)
  }

  const below = top.slice(index + 1).filter(isContent)
  // One row with an empty cell too many may have shifted. Only when all have it is it a trailing separator.
  const shortest = Math.min(...below.map((row) => row.length))
  const trailing = below.length > 1 && below.every((row) => usedWidth(row) <= cells.length)
  const maxCells = trailing ? Math.max(cells.length, shortest) : cells.length
  const minCells = usedWidth(cells)
  const named = cells.slice(0, Math.max(minCells, ...below.map(usedWidth)))
  return {
    layout,
    columns: nameColumns(layout.delimiter ? named.map(unguardFormula) : named),
    row: index + 1,
    titleRows: top.slice(0, index).filter((row) => typeof row === 'string' || isContent(row)).length,
    ...(layout.delimiter ? { minCells, maxCells } : ANY_WIDTH),
    found: countFound(cells, wanted),
    fit: 1 + below.filter((row) => row.length >= minCells && row.length <= maxCells).length,
  }
}

function chosenLayouts(file: TableFile, layouts: Layout[], { sheet }: TableOptions): Layout[] {
  const sheets = layouts.flatMap((layout) => layout.sheet ?? [])
  if (!sheet || sheets.length === 0) return layouts
  const [index] = columnFinder(sheets)(sheet)
  if (index !== undefined) return [layouts[index]!]
  const message = `${file.name} has no sheet ${listNames([sheet])}. Its sheets are ${listNames(sheets)}.`
  throw new Refusal('BAD_INPUT', message, { field: 'sheet' })
}

/** Picks the separator or the sheet, and the header row: by the `wanted` columns first, then by the shape of the rows. */
export async function findHeader(
  file: TableFile,
  layouts: Layout[],
  wanted: string[],
  options: TableOptions,
): Promise<Header> {
  const { headerRow } = options
  if (headerRow != null && !(Number.isInteger(headerRow) && headerRow >= 1 && headerRow <= TABLE_LIMITS.headerRow)) {
    throw new Refusal('BAD_INPUT', `The header row must be from 1 to ${TABLE_LIMITS.headerRow}.`, {
      field: 'headerRow',
    })
  }
  const headers: Header[] = []
  let unreadable: Refusal | undefined
  for (const layout of chosenLayouts(file, layouts, options)) {
    const header = await headerOf(file, layout, wanted, options)
    if (header instanceof Refusal) unreadable ??= header
    else if (header) headers.push(header)
  }
  // Every file fits a separator that it does not contain, as a single column.
  const splits = (header: Header): number => Number(header.columns.length > 1)
  const [best] = headers.toSorted(
    (a, b) => b.found - a.found || splits(b) - splits(a) || b.fit - a.fit || b.columns.length - a.columns.length,
  )
  if (!best) {
    const problem = headerRow ? `has no header in row ${headerRow}` : 'is empty, or has no header near its top'
    throw unreadable ?? new Refusal('BAD_INPUT', `${file.name} ${problem}.`)
  }
  if (best.columns.length > TABLE_LIMITS.columns) {
    throw pastLimit(file.name, `has over ${count(TABLE_LIMITS.columns)} columns.`)
  }
  const sheets = headers.flatMap(({ found, layout }) => (found > 0 && found === wanted.length && layout.sheet) || [])
  if (sheets.length > 1) {
    const message = `${file.name} has these columns on the sheets ${listNames(sheets)}. Name one with the sheet option (--sheet).`
    throw new Refusal('BAD_INPUT', message, { field: 'sheet' })
  }
  return best
}
