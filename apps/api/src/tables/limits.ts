import { getHeapStatistics } from 'node:v8'
import { Refusal } from '../platform/errors.ts'

export const TABLE_LIMITS = {
  fileBytes: 2 * 1024 ** 3,
  /** Of gzipped text. */
  unpackedBytes: 8 * 1024 ** 3,
  rows: 50_000_000,
  columns: 2_000,
  /** The most that a spreadsheet's cell holds. */
  cellCharacters: 32_767,
  rowCharacters: 1_000_000,
  /** Unpacked. A workbook's distinct texts are held in memory. */
  workbookBytes: 400 * 1024 ** 2,
  workbookParts: 10_000,
  sheets: 100,
  /** With the empty cells to the left of a value. */
  sheetCells: 50_000_000,
  /** Of XML elements, and of JSON lists and objects. */
  depth: 64,
  /** Of one entry in a JSON list. */
  recordCharacters: 16_000_000,
  /** Unpacked input that a reader holds at once. As values on the heap, it takes up to four times as much. */
  heldBytes: getHeapStatistics().heap_size_limit / 8,
  /** The header is looked for this far down. */
  headerRow: 100,
}

export const count = (number: number): string => number.toLocaleString('en')

export const pastLimit = (fileName: string, problem: string): Refusal =>
  new Refusal('LIMIT_EXCEEDED', `${fileName} ${problem}`)

export const pastMemory = (fileName: string, problem: string): Refusal =>
  pastLimit(
    fileName,
    `${problem} than this server's memory can take. Keep only the columns that you need, or save it as CSV.`,
  )
