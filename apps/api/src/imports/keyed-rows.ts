import { Refusal } from '../platform/errors.ts'
import { FaultList } from '../platform/faults.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { count, pastLimit } from '../tables/limits.ts'
import type { Table } from '../tables/read-table.ts'
import type { CellReader } from './cell-readers.ts'
import type { Change, ChangeColumn } from './change.ts'
import type { KeyReader } from './key-reader.ts'

/** A change is held in memory until all of it is known to be sound. */
export const IMPORT_LIMITS = {
  keys: 2_000_000,
  /** Keys times columns. */
  values: 20_000_000,
  /** Of distinct keys and attribute values. */
  characters: 250_000_000,
}

const TOTAL = /^(?:(?:grand )?totals?|sum|average|mean):?$/i

/** One column of a table on its way into a change. */
export interface ColumnReader {
  /** What to look for in the header. */
  column: string
  read: CellReader
  /** The text that a code stands for, for a message. */
  describe(code: number): string
  /** How much text it holds on to. */
  characters?(): number
  /** Takes the code for each key. It may add faults and warnings. Null if a later column takes its values along. */
  finish(codes: number[], faults: FaultList, warnings: string[]): ChangeColumn | null
}

/** A column that is only a part of what is stored for each key. */
export interface CellColumn<Value> extends Omit<ColumnReader, 'finish'> {
  values(codes: number[], faults: FaultList, warnings: string[]): Value[]
}

function checkSize(file: string, { keys, folders }: KeyReader, columns: ColumnReader[]): void {
  const held = {
    keys: keys.texts.length,
    values: keys.texts.length * columns.length,
    characters: columns.reduce(
      (sum, column) => sum + (column.characters?.() ?? 0),
      keys.characters + folders.characters,
    ),
  }
  for (const what of ['keys', 'values', 'characters'] as const) {
    if (held[what] <= IMPORT_LIMITS[what]) continue
    throw pastLimit(file, `has over ${count(IMPORT_LIMITS[what])} ${what}. Split it, and import the parts.`)
  }
}

export const titleWarnings = ({ header }: Table): string[] =>
  header.titleRows > 0 ? [`The header is in row ${header.row}. What stands above it was passed over.`] : []

export function checkForTotals(
  { keys, firstRows }: KeyReader,
  file: string,
  column: string | undefined,
  faults: FaultList,
): void {
  const last = keys.texts.at(-1) ?? ''
  if (keys.texts.length > 1 && TOTAL.test(last)) {
    const message = 'This looks like a row of totals. Remove it or, if it is a real key, move it up.'
    faults.add({ file, row: firstRows.at(-1), column, value: last, message })
  }
}

function notes(table: Table, repeats: number, firstRepeat: number): string[] {
  const warnings = titleWarnings(table)
  if (repeats === 1) warnings.push(`Row ${firstRepeat} repeats an earlier row's key and values, which count once.`)
  if (repeats > 1) {
    warnings.push(
      `${count(repeats)} rows, from row ${firstRepeat} on, repeat an earlier row's key and values, which count once.`,
    )
  }
  return warnings
}

/**
 * Reads a table that has one row for each key, and throws all its faults at once. A row gives a new key, repeats an
 * earlier row, or is a fault: there is no fourth way, so none can vanish.
 */
export async function readKeyedRows(
  job: RunningJob,
  table: Table,
  key: { column: string; reader: KeyReader },
  columns: ColumnReader[],
): Promise<Omit<Change, 'title' | 'file'>> {
  const file = table.fileName
  const names = [key.column, ...columns.map(({ column }) => column)]
  const [keyHeader, ...headers] = table.indexesOf(names).map((index) => table.columns[index]!)
  const { keys, firstRows, unit } = key.reader
  const faults = new FaultList()
  const codes = columns.map((): (number | null)[] => [])
  let [rowCount, repeats, firstRepeat] = [0, 0, 0]

  function readRow(cells: string[], row: number): void {
    const index = key.reader.read(cells[0]!, row)
    if (typeof index === 'string') faults.add({ file, row, column: keyHeader, value: cells[0], message: index })
    const isRepeat = typeof index === 'number' && firstRows[index] !== row
    if (isRepeat && repeats++ === 0) firstRepeat = row
    // One fault for a row that differs, or a wide one would fill the list by itself.
    let differs = false
    columns.forEach((column, at) => {
      const value = cells[at + 1]!
      const code = column.read(value, row)
      if (typeof code === 'string') faults.add({ file, row, column: headers[at], value, message: code })
      if (typeof index === 'string') return
      if (!isRepeat) return void codes[at]!.push(typeof code === 'string' ? null : code)
      const first = codes[at]![index] ?? null
      if (typeof code === 'string' || first === null) return
      const [was, is] = [column.describe(first), column.describe(code)]
      if (was === is || differs) return
      differs = true
      const message = `Row ${firstRows[index]} has the same key, "${keys.texts[index]}", with "${was.slice(0, 200)}". Keep one of the two rows.`
      faults.add({ file, row, column: headers[at], value, message })
    })
  }

  for await (const { rows, rowNumbers, progress } of table.read(names, faults)) {
    job.report('Reading', progress)
    rows.forEach((cells, at) => readRow(cells, rowNumbers[at]!))
    rowCount += rows.length
    checkSize(file, key.reader, columns)
  }
  checkForTotals(key.reader, file, keyHeader, faults)
  // A batch of rows is checked for its shape before its values are.
  faults.faults.sort((a, b) => a.row! - b.row!)
  faults.throwIfAny()
  if (rowCount === 0) throw new Refusal('BAD_INPUT', `${file} has no rows under its header.`)

  const warnings = notes(table, repeats, firstRepeat)
  const finished = columns.flatMap((column, at) => {
    const made = column.finish(codes[at] as number[], faults, warnings)
    return made ? { header: headers[at], ...made } : []
  })
  faults.throwIfAny()
  return { unit, rows: rowCount, keys: keys.texts, columns: finished, warnings, placeOf: placesIn(file, firstRows) }
}

// Apart from the readers, so that their maps are freed while the change is being stored.
const placesIn =
  (file: string, rows: number[]): Change['placeOf'] =>
  (index) => ({ file, row: rows[index] })
