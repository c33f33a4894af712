import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import Papa from 'papaparse'
import { Refusal } from '../platform/errors.ts'
import type { Layout, RawRow, TableFile, TableOptions } from './layout.ts'
import { readText, type RowSplitter, splitTextFile, type TextPiece } from './text-file.ts'

// Of those that fit a file equally well, the first wins. A quote counts only straight after a separator, so `a, "b"`
// needs the space to be part of it.
const SEPARATORS = ['\t', '; ', ';', ', ', ',', '|']

const SEPARATOR_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['comma', ','],
  ['semicolon', ';'],
  ['space', ' '],
])

const MIXED_SPACING =
  'A quote here follows a separator without the space that the others have. Add it, or set the delimiter option (--delimiter).'

function splitter(delimiter: string, guessed: boolean): RowSplitter {
  // Under `, ` the row `a,"b, c"` has two cells, as it should, but they are the wrong two.
  const missedQuote = guessed && delimiter.length > 1 ? `${delimiter[0]}"` : undefined
  // Papa's own stream hands over one row at a time, and keeps its errors to itself. Its fast mode is the slower here.
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false })
  return (text, last) => {
    const { data, errors, meta } = parser.parse(text, 0, !last) as Papa.ParseResult<RawRow>
    if (missedQuote && text.includes(missedQuote)) {
      data.forEach((cells, row) => {
        if ((cells as string[]).some((cell) => cell.includes(missedQuote))) data[row] = MIXED_SPACING
      })
    }
    for (const { row } of errors) {
      if (row === undefined || row >= data.length) continue
      data[row] = 'A quote in this row is not closed where its cell ends, so the rows below it may be hidden.'
    }
    return { rows: data, rest: text.slice(meta.cursor) }
  }
}

function chosenSeparator(option: string): string {
  const separator = SEPARATOR_NAMES.get(option.toLowerCase()) ?? option
  if (/^[^"\r\n\uFEFF] ?$/.test(separator)) return separator
  const message = 'The delimiter must be one character other than a quote, or tab, comma, semicolon or space.'
  throw new Refusal('BAD_INPUT', message, { field: 'delimiter' })
}

const splitWords: RowSplitter = (text, last) => {
  const lines = text.split('\n')
  const rest = last ? '' : lines.pop()!
  return { rows: lines.map((line) => line.trim().split(/[ \t]+/)), rest }
}

/** DuckDB's sniffer drops rows silently, so it is told the whole dialect. */
const relationOf =
  (file: TableFile, options: TableOptions, delimiter: string, quote: string): Layout['relation'] =>
  async ({ width, hasHeader }, folder) => {
    const { literalPath, quoteText } = await import('./duckdb.ts')
    let { path } = file
    // Only our own decoding knows every encoding, and notices a gzip file that is cut short or unpacks without end.
    if (file.gzip || options.encoding) {
      path = join(folder, 'text')
      const pieces = Readable.from(readText(file, options)).map(({ text }: TextPiece) => text)
      await writeFile(path, pieces)
    }
    // It passes over an empty cell too many. With a spare column, and null for a missing cell only, that shows.
    const columns = Array.from({ length: width + 1 }, (_, index) => `c${index}: 'VARCHAR'`)
    return `(FROM read_csv(${quoteText(literalPath(path))}, auto_detect = false, hive_partitioning = false,
      compression = 'none', header = ${hasHeader}, delim = ${quoteText(delimiter)}, quote = '${quote}',
      escape = '${quote}', strict_mode = true, null_padding = true, nullstr = '\n', columns = {${columns}})
      WHERE CASE WHEN c${width - 1} IS NOT NULL AND c${width} IS NULL THEN true ELSE error('irregular row') END)`
  }

export function delimitedLayouts(file: TableFile, options: TableOptions): Layout[] {
  const separators = options.delimiter ? [chosenSeparator(options.delimiter)] : SEPARATORS
  const layouts: Layout[] = separators.map((delimiter) => ({
    delimiter,
    batches: () => splitTextFile(file, options, splitter(delimiter, !options.delimiter)),
    relation: delimiter.length === 1 ? relationOf(file, options, delimiter, '"') : undefined,
  }))
  if (!options.words || options.delimiter) return layouts
  const words = { delimiter: ' ', relation: relationOf(file, options, ' ', '') }
  return [...layouts, { ...words, batches: () => splitTextFile(file, options, splitWords) }]
}
