import { Refusal } from '../platform/errors.ts'
import { FaultList } from '../platform/faults.ts'
import { giveWay } from '../platform/give-way.ts'
import { cellProblem, isPlain } from './cells.ts'
import { columnFinder, listNames } from './column-names.ts'
import { layoutsOf } from './formats.ts'
import { unguardFormula } from './formulas.ts'
import { findHeader, type Header } from './header.ts'
import { isBlank, type TableFile, type TableOptions } from './layout.ts'
import { count, pastLimit, TABLE_LIMITS } from './limits.ts'
import { ENCODING_ADVICE } from './text-file.ts'

export interface RowBatch {
  /** Trimmed text, in the order of the columns asked for. */
  rows: string[][]
  /** Of each row, as a spreadsheet shows it. */
  rowNumbers: number[]
  /** How much of the file lies behind, from 0 to 1. */
  progress: number
}

/** A file whose header has been found. It holds nothing open, and can be read any number of times. */
export class Table {
  private readonly find: (name: string) => number[]

  constructor(
    readonly fileName: string,
    readonly header: Header,
    readonly sheets: string[],
  ) {
    this.find = columnFinder(header.columns)
  }

  get columns(): string[] {
    return this.header.columns
  }

  has(name: string): boolean {
    return this.find(name).length > 0
  }

  /** The place of each named column, in any case and spacing. Refuses a name that no column has, or that several have. */
  indexesOf(names: string[]): number[] {
    const file = this.fileName
    const row = this.header.row || undefined
    const missing = names.filter((name) => !this.has(name))
    if (missing.length > 0) {
      const advice = /[\0\uFFFD]/.test(this.columns.join()) ? ` Its header does not decode. ${ENCODING_ADVICE}` : ''
      const message = `${file} has no column ${listNames(missing)}. Its columns are ${listNames(this.columns)}.${advice}`
      throw new Refusal('BAD_INPUT', message)
    }
    const faults = new FaultList()
    const indexes = names.map((name) => {
      const found = this.find(name)
      const column = this.columns[found[0]!]!
      const places = found.map((index) => index + 1).join(' and ')
      const message = found.length > 1 ? `Columns ${places} have this name. Rename one.` : cellProblem(column)
      if (message) faults.add({ file, row, column, message })
      return found[0]!
    })
    faults.throwIfAny()
    return indexes
  }

  /** The same table, in which a row may end after `cells` cells. */
  endingAfter(cells: number): Table {
    return new Table(this.fileName, { ...this.header, minCells: Math.min(this.header.minCells, cells) }, this.sheets)
  }

  /**
   * Streams the named columns. Each row under the header that is not blank is either given or added to `faults`.
   * With `unchecked`, the caller applies `cellProblem` to the cells that it keeps.
   */
  async *read(names: string[], faults: FaultList, { unchecked = false } = {}): AsyncGenerator<RowBatch> {
    const indexes = this.indexesOf(names)
    const file = this.fileName
    let row = 0
    for await (const { rows, progress } of this.header.layout.batches()) {
      const batch: RowBatch = { rows: [], rowNumbers: [], progress }
      for (const raw of rows) {
        if (++row <= this.header.row) continue
        if (typeof raw === 'string') {
          faults.add({ file, row, message: raw })
        } else if (!raw.every(isBlank)) {
          const problem = this.rowProblem(raw)
          if (problem) faults.add({ file, row, value: raw.join(this.header.layout.delimiter), message: problem })
          const cells = problem ? undefined : this.pick(raw, indexes, row, unchecked ? null : faults)
          if (!cells) continue
          batch.rows.push(cells)
          batch.rowNumbers.push(row)
        }
      }
      if (row - this.header.row > TABLE_LIMITS.rows) throw pastLimit(file, `has over ${count(TABLE_LIMITS.rows)} rows.`)
      if (batch.rows.length > 0) yield batch
      await giveWay()
    }
  }

  private rowProblem(raw: string[]): string | undefined {
    const { columns, minCells, maxCells, row, headless } = this.header
    if (raw.length < minCells || raw.length > maxCells) {
      return `This row has ${raw.length} ${raw.length === 1 ? 'cell' : 'cells'}, but ${headless ? 'the others have' : 'the header has'} ${columns.length}.`
    }
    if (row > 0 && columns.length > 1 && raw[0]!.trim() === columns[0] && raw[1]?.trim() === columns[1]) {
      return 'This row repeats the header. Remove it.'
    }
    return undefined
  }

  private pick(raw: string[], indexes: number[], row: number, faults: FaultList | null): string[] | undefined {
    const guarded = this.header.layout.delimiter !== undefined
    const before = faults?.count
    const cells = indexes.map((index) => {
      let cell = raw[index] ?? ''
      if (faults && !isPlain(cell)) {
        const message = cellProblem(cell)
        if (message) faults.add({ file: this.fileName, row, column: this.columns[index], value: cell, message })
        else cell = cell.normalize('NFC')
      }
      return (guarded ? unguardFormula(cell) : cell).trim()
    })
    return faults?.count === before ? cells : undefined
  }
}

async function open(file: TableFile, wanted: string[], options: TableOptions, glance: boolean): Promise<Table> {
  const layouts = await layoutsOf(file, options, glance)
  const sheets = layouts.flatMap((layout) => layout.sheet ?? [])
  return new Table(file.name, await findHeader(file, layouts, wanted, options), sheets)
}

/** Opens a CSV, TSV, xlsx, JSON Lines or Parquet file that has the `wanted` columns. They show where its header is. */
export async function openTable(file: TableFile, wanted: string[], options: TableOptions = {}): Promise<Table> {
  const table = await open(file, wanted, options, false)
  table.indexesOf(wanted)
  return table
}

/** Whether the top of a file has all these columns. A file that is no table has none. */
export async function hasColumns(file: TableFile, wanted: string[], options: TableOptions): Promise<boolean> {
  try {
    const table = await open(file, wanted, options, true)
    return wanted.every((name) => table.has(name))
  } catch (error) {
    if (error instanceof Refusal) return false
    throw error
  }
}

/** Faulty rows are left for the import to report. */
export async function firstRows(table: Table, rowCount: number): Promise<string[][]> {
  const rows: string[][] = []
  let row = 0
  for await (const batch of table.header.layout.batches()) {
    for (const raw of batch.rows) {
      if (++row <= table.header.row || typeof raw === 'string' || raw.every(isBlank)) continue
      if (rows.length < rowCount) rows.push(table.columns.map((_, index) => (raw[index] ?? '').trim().slice(0, 200)))
    }
    if (rows.length >= rowCount || row > table.header.row + 10 * rowCount) break
  }
  return rows
}

/** The first rows of a file of which nothing is known. */
export async function previewTable(
  file: TableFile,
  rowCount: number,
  options: TableOptions = {},
): Promise<{ table: Table; rows: string[][] }> {
  const table = await open(file, [], options, true)
  return { table, rows: await firstRows(table, rowCount) }
}
