export interface TableFile {
  path: string
  /** The name that the user knows: messages quote it, and its extension marks JSON Lines. */
  name: string
  /** Set by `layoutsOf`, for text that is read through gzip. */
  gzip?: boolean
}

export interface TableOptions {
  encoding?: string | null
  delimiter?: string | null
  sheet?: string | null
  /** Counts from 1. */
  headerRow?: number | null
  /** Whether cells may also stand apart by runs of spaces. */
  words?: boolean
}

/** A row's cells or, for a row that cannot be read, the reason. */
export type RawRow = string[] | string

export interface RawBatch {
  rows: RawRow[]
  /** How much of the file lies behind, from 0 to 1. */
  progress: number
}

/** One way to see a file as rows: a text file under one separator, or one sheet of a workbook. */
export interface Layout {
  /** Where the format names the columns itself, and so has no header row. */
  columns?: string[]
  delimiter?: string
  sheet?: string
  /** Every row from the top, blank ones too, so that a row's position is its number. Each call starts again. */
  batches(): AsyncIterable<RawBatch>
  /**
   * The rows as DuckDB's SQL, with the texts `c0`, `c1` and so on, neither trimmed nor checked. It may write into
   * `folder`. A query of it fails on any irregular row, and cannot say which.
   */
  relation?(shape: { width: number; hasHeader: boolean }, folder: string): Promise<string>
}

export const isBlank = (cell: string): boolean => cell.trim() === ''
