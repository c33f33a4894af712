// Sheets are streamed from the zip. Readers that build a whole sheet take minutes for a million rows, and one cell
// with a far-out address makes them ask for more memory than the process has.
import { posix } from 'node:path'
import type { Entry } from 'yauzl'
import { Refusal } from '../platform/errors.ts'
import type { Layout, RawBatch, TableFile } from './layout.ts'
import { count, pastLimit, TABLE_LIMITS } from './limits.ts'
import { type NumberStyle, numberText, stringListener, styleListener } from './workbook-cells.ts'
import { listParts, readPart, streamPart } from './workbook-parts.ts'

const LAST_SHEET_ROW = 1_048_576
const BLANK: string[] = []

interface Workbook {
  file: TableFile
  strings: string[]
  styles: NumberStyle[]
  from1904: boolean
}

const unreadable = (file: TableFile, error: unknown): Refusal =>
  error instanceof Refusal
    ? error
    : new Refusal('BAD_INPUT', `${file.name} is not a readable xlsx workbook: ${(error as Error).message}`)

/** `C7` is in column 2, counting from 0. */
function columnOf(address: string): number {
  let column = 0
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31)
  return column - 1
}

/** An error such as #N/A stays as its text, as in a CSV saved from the sheet. */
function valueText(book: Workbook, { t: type = 'n', s: style = '0' }: Record<string, string>, value: string): string {
  if (type === 'n') return numberText(value, book.styles[Number(style)] ?? 0, book.from1904)
  if (type === 'b') return value === '1' ? 'true' : 'false'
  if (type !== 's' || value === '') return value
  const text = book.strings[Number(value)]
  if (text === undefined) throw new Error('a cell refers to text that is not there')
  return text
}

async function* sheetBatches(book: Workbook, sheet: Entry): AsyncGenerator<RawBatch> {
  const rows: string[][] = []
  let cells: string[] = []
  let attributes: Record<string, string> = {}
  let row = 0
  let column = -1
  let spanned = 0
  let characters = 0
  let value = ''
  const inline = stringListener(book.file.name, 'is', (text) => (value = text))

  function open(name: string, given: Record<string, string>): void {
    inline.open(name, given)
    if (name === 'row') {
      const number = given.r ? Number(given.r) : row + 1
      if (!(number > row && number <= LAST_SHEET_ROW)) throw new Error(`row ${number} is out of place`)
      while (++row < number) rows.push(BLANK)
      cells = []
      column = -1
      characters = 0
    } else if (name === 'c') {
      const next = given.r ? columnOf(given.r) : column + 1
      if (next <= column) throw new Error(`cell ${given.r} is out of place`)
      column = next
      attributes = given
      value = ''
    }
  }

  function close(name: string, text: string): void {
    inline.close(name, text)
    // A formula that was never calculated shows as itself, not as an empty cell.
    if (name === 'f' && attributes.t !== 'str') value = `=${text}`
    if (name === 'v' && text !== '') value = valueText(book, attributes, text)
    if (name === 'row') rows.push(cells)
    if (name !== 'c' || value === '') return
    spanned += column + 1 - cells.length
    if (column >= TABLE_LIMITS.columns || spanned > TABLE_LIMITS.sheetCells) {
      const limits = `${count(TABLE_LIMITS.columns)} columns or ${count(TABLE_LIMITS.sheetCells)} cells`
      throw pastLimit(book.file.name, `has a sheet that spans over ${limits}, by row ${row}.`)
    }
    if ((characters += value.length) > TABLE_LIMITS.recordCharacters) {
      throw pastLimit(book.file.name, `has over ${count(TABLE_LIMITS.recordCharacters)} characters in row ${row}.`)
    }
    while (cells.length < column) cells.push('')
    cells.push(value)
  }

  try {
    for await (const progress of streamPart(book.file, sheet, { open, close })) yield { rows: rows.splice(0), progress }
  } catch (error) {
    throw unreadable(book.file, error)
  }
}

/** One layout for each sheet. */
export async function workbookLayouts(file: TableFile): Promise<Layout[]> {
  try {
    const parts = await listParts(file)
    const byId = new Map<string, Entry | undefined>()
    const byType = new Map<string, Entry | undefined>()
    await readPart(file, parts.get('xl/_rels/workbook.xml.rels'), {
      open(_, { Id = '', Type = '', Target = '' }) {
        const part = parts.get(posix.resolve('/xl', Target).slice(1))
        if (part) byType.set(posix.basename(Type), part)
        if (Type.endsWith('/worksheet')) byId.set(Id, part)
      },
    })

    const book: Workbook = { file, strings: [], styles: [], from1904: false }
    const layouts: Layout[] = []
    await readPart(file, parts.get('xl/workbook.xml'), {
      open(name, attributes) {
        if (name === 'workbookPr') book.from1904 = /^(1|true)$/.test(attributes.date1904 ?? '')
        const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]
        const part = name === 'sheet' && byId.get(id ?? '')
        if (part) layouts.push({ sheet: attributes.name ?? '', batches: () => sheetBatches(book, part) })
        if (layouts.length > TABLE_LIMITS.sheets) throw pastLimit(file.name, `has over ${TABLE_LIMITS.sheets} sheets.`)
      },
    })
    if (layouts.length === 0) throw new Error('it has no sheets. Save it as xlsx or CSV.')

    await readPart(file, byType.get('styles'), styleListener(book.styles))
    await readPart(
      file,
      byType.get('sharedStrings'),
      stringListener(file.name, 'si', (text) => book.strings.push(text)),
    )
    return layouts
  } catch (error) {
    throw unreadable(file, error)
  }
}
