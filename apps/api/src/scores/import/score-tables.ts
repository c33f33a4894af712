// Each format as a table with some of the same six columns.
import { titleWarnings } from '../../imports/keyed-rows.ts'
import { Refusal } from '../../platform/errors.ts'
import { isContent, topRows } from '../../tables/header.ts'
import { findHeadless, type HeadlessShape, openHeadless } from '../../tables/headless.ts'
import type { TableFile, TableOptions } from '../../tables/layout.ts'
import { firstRows, hasColumns, openTable, type Table } from '../../tables/read-table.ts'
import { COLUMN_ROLES, type ScoreImport } from './import-scores.args.ts'
import { mayBeScore } from './score-cells.ts'

export type ScoreColumns = Pick<ScoreImport, (typeof COLUMN_ROLES)[number]>

export interface ScoreTable {
  table: Table
  columns: ScoreColumns
  /** For a list: 1 if all of it is mated, and 0 if none is. */
  mated?: number
  warnings?: string[]
}

/** A row with too few or too many cells is data too, so that it is reported, and not passed over as a title. */
function endsInScore(cells: string[]): boolean {
  const last = cells.at(-1)!
  // A spreadsheet pads a title with empty cells.
  return last === '' ? cells.filter(Boolean).length > 1 : mayBeScore(last.split(/\s/).at(-1)!)
}

// The columns as bob.bio.base names them in score/load.py. The claimed identity is the reference's.
const BOB_TEXT: HeadlessShape = {
  widths: [
    ['claimed_id', 'real_id', 'test_label', 'score'],
    ['claimed_id', 'model_label', 'real_id', 'test_label', 'score'],
  ],
  isData: endsInScore,
  expected:
    "four or five columns that end in a score, nor the header of bob's CSV (probe_subject_id, bio_ref_subject_id and score)",
}
const BOB_CSV = { probeSubject: 'probe_subject_id', referenceSubject: 'bio_ref_subject_id', score: 'score' }
/** Its versions and commands name these differently. A key names a file, so it is the best. */
const BOB_PROBES = ['probe_key', 'probe_template_id', 'probe_reference_id', 'key', 'test_label']
const BOB_REFERENCES = ['bio_ref_key', 'bio_ref_template_id', 'bio_ref_reference_id', 'model_label']

const LIST: HeadlessShape = {
  widths: [['score']],
  isData: (cells) => (cells.length > 1 ? endsInScore(cells) : mayBeScore(cells[0]!)),
  expected:
    'one score and nothing else. For a table, name its columns (--score, and --probe and --reference or --mated)',
}

/** Another table of four or five columns that end in a number would give nonsense. Its header gives it away. */
async function refuseOtherHeader({ fileName, header, columns }: Table): Promise<void> {
  const above = (await topRows(header.layout, header.row)).findLast(isContent)
  if (!above?.slice(0, -1).some((cell) => /^score$/i.test(cell.trim())) || above.length !== columns.length) return
  if (above[0]!.startsWith('#')) return
  const message = `The last column of ${fileName} is "${above.at(-1)}", but bob's files end in the score. For a table of pairs, name its columns (--probe, --reference, --score).`
  throw new Refusal('BAD_INPUT', message, { field: 'format' })
}

export async function openBob(file: TableFile, options: TableOptions): Promise<ScoreTable> {
  const wanted = Object.values(BOB_CSV)
  const isCsv = await hasColumns(file, wanted, options)
  const table = isCsv ? await openTable(file, wanted, options) : await openHeadless(file, BOB_TEXT, options)
  if (!isCsv) await refuseOtherHeader(table)
  const [probe, reference] = [BOB_PROBES, BOB_REFERENCES].map((names) => names.find((name) => table.has(name)))
  const rest = isCsv ? BOB_CSV : { probeSubject: 'real_id', referenceSubject: 'claimed_id', score: 'score' }
  return { table, columns: { probe, reference, ...rest } }
}

/** pandas heads a column without a name with `0`, and writes a score of zero as `0.0`. */
async function doubtfulZero(list: Table): Promise<string[]> {
  const [first, ...rest] = (await firstRows(list, 20)).flat()
  if (list.header.row > 0 || first !== '0' || rest.length === 0 || rest.some((cell) => /^-?\d+$/.test(cell))) return []
  return [
    `The 0 in the first row of ${list.fileName} was read as a score. If it is the header that pandas writes, set the header row to 1 (--header-row 1).`,
  ]
}

export async function openList(file: TableFile, options: TableOptions, mated: number): Promise<ScoreTable> {
  const table = await openHeadless(file, LIST, options)
  return { table, columns: { score: 'score' }, mated, warnings: await doubtfulZero(table) }
}

export async function openPairs(file: TableFile, options: TableOptions, columns: ScoreColumns): Promise<ScoreTable> {
  const names = COLUMN_ROLES.flatMap((role) => columns[role] ?? [])
  const table = await openTable(file, names, options).catch(async (error: unknown) => {
    const spaced = !options.delimiter && (await hasColumns(file, names, { ...options, delimiter: 'space' }))
    if (!spaced || (await hasColumns(file, names, options))) throw error
    const message = `Spaces separate the columns of ${file.name}. Set the delimiter to a space (--delimiter space).`
    throw new Refusal('BAD_INPUT', message, { field: 'delimiter' })
  })
  const twice = table.indexesOf(names).find((index, at, all) => all.indexOf(index) < at)
  if (twice === undefined) return { table, columns }
  throw new Refusal('BAD_INPUT', `The column "${table.columns[twice]}" is named twice. Each column has one use.`)
}

/** A list, or bob's columns, reads as a table of one column with a score for its header. This gives it as it is. */
export async function withoutHeader(file: TableFile, table: Table, options: TableOptions): Promise<Table | undefined> {
  if (options.headerRow || !table.header.layout.delimiter) return undefined
  if (table.columns.length > 1 || !endsInScore(table.columns)) return undefined
  return findHeadless(file, { ...LIST, widths: [...BOB_TEXT.widths, ...LIST.widths] }, options)
}

export function passedOver({ table }: ScoreTable): string[] {
  const { headless, titleRows, row } = table.header
  if (!headless) return titleWarnings(table)
  return titleRows > 0
    ? [`The scores in ${table.fileName} start in row ${row + 1}. What stands above was passed over.`]
    : []
}
