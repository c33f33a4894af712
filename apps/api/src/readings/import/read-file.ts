import { checkForTotals, titleWarnings } from '../../imports/keyed-rows.ts'
import { Refusal } from '../../platform/errors.ts'
import { FaultList } from '../../platform/faults.ts'
import type { TableFile } from '../../tables/layout.ts'
import { numberOrigin, numberReaders, NumberSurvey } from '../../tables/numbers.ts'
import { openTable, type Table } from '../../tables/read-table.ts'
import { narrow } from '../../tables/survey-numbers.ts'
import { startOfText } from '../../tables/text-file.ts'
import type { Spellings } from '../spellings.ts'
import { columnMap, type ColumnMap } from './column-map.ts'
import type { CheckedImport } from './import-readings.args.ts'
import type { ReadingCollector } from './reading-collector.ts'
import { type FileReading, isEmpty, RowReader } from './row-reader.ts'
import { type DateOrder, DateSurvey, NOT_A_TIME, readTime } from './times.ts'

export interface FileImport {
  input: CheckedImport
  collector: ReadingCollector
  spell: Spellings
  report(progress: number): void
}

const named = (columns: object): string[] => Object.values(columns).filter(Boolean)

function refuseDoubleUse(table: Table, { colours }: ColumnMap): void {
  const indexes = table.indexesOf(
    colours.flatMap(({ l, a, b, red, green, blue }) => named({ l, a, b, red, green, blue })),
  )
  const twice = indexes.find((index, at) => indexes.indexOf(index) < at)
  if (twice !== undefined) {
    throw new Refusal('BAD_INPUT', `The column "${table.columns[twice]}" is named twice. Each column has one use.`)
  }
}

/** A save file's dates have the day first, unless only the other order gives the day on which it was saved. */
async function cmfDateOrder(file: TableFile, { table }: CheckedImport, date = ''): Promise<DateOrder> {
  const saved = /^Time\t(\d{4}-\d\d-\d\d)/.exec(await startOfText(file, table ?? {}))?.[1]
  const monthFirst = readTime(date, 'MONTH_FIRST')
  return saved && monthFirst && new Date(monthFirst).toISOString().startsWith(saved) ? 'MONTH_FIRST' : 'DAY_FIRST'
}

/** Only a whole column shows its decimal mark, or whether the day comes first, so a file is read twice. */
async function survey(
  file: TableFile,
  table: Table,
  map: ColumnMap,
  names: string[],
  { input, collector, report }: FileImport,
): Promise<Pick<FileReading, 'columns' | 'dateOrder'>> {
  const headers = table.indexesOf(names).map((index) => table.columns[index]!)
  const numeric = [...new Set(map.colours.flatMap(named))].map((name) => names.indexOf(name))
  const surveys = numeric.map((at) => new NumberSurvey(headers[at]!))
  const dates = new DateSurvey()
  const timeAt = names.indexOf(map.details.time ?? '')
  if (input.fixed?.time) dates.see(input.fixed.time)
  for await (const { rows, rowNumbers, progress } of table.read(names, new FaultList())) {
    report(progress / 2)
    rows.forEach((cells, row) => {
      if (timeAt >= 0) dates.see(cells[timeAt]!, rowNumbers[row])
      numeric.forEach((at, column) => {
        // A word is refused by its row, and must not hide the column's decimal mark.
        if (!isEmpty(cells[at]!) && !/[a-df-z]/i.test(cells[at]!))
          surveys[column]!.see(narrow(cells[at]!), rowNumbers[row]!)
      })
    })
  }

  const warn = (warning: string): unknown => map.labelled || collector.warnings.push(warning)
  const plain = numberReaders(surveys, numberOrigin(table), collector.faults, warn)
  const usual = map.labelled ? await cmfDateOrder(file, input, dates.doubtful?.value) : undefined
  const order = input.dateOrder ?? dates.settle(usual)
  if (typeof order !== 'string') collector.faults.add({ file: file.name, column: headers[timeAt], ...order })
  return {
    columns: new Map(names.map((name, at) => [name, { header: headers[at]!, at, plain: plain[numeric.indexOf(at)] }])),
    dateOrder: typeof order === 'string' ? order : 'DAY_FIRST',
  }
}

/** Adds a table's rows, or a `.cmf` file's, to the collector. */
export async function readFile(file: TableFile, from: FileImport): Promise<void> {
  const { input, collector, spell, report } = from
  const { faults } = collector
  const map = columnMap(file.name, input)
  const subject = input.pattern?.find(file.name)
  if (subject === null)
    return faults.add({ file: file.name, message: "The subject pattern finds nothing in this file's name." })

  const names = [...new Set([map.details, ...map.colours].flatMap(named))]
  const table = await openTable(file, names, input.table ?? {})
  refuseDoubleUse(table, map)
  if (!map.labelled) collector.warnings.push(...titleWarnings(table))
  else if (input.device || input.environment) {
    collector.warnings.push(
      'A .cmf file has no column of devices or environments. State them with --fixed-device and --fixed-environment.',
    )
  }
  const reading = {
    map,
    fixed: { ...input.fixed, subject },
    spell,
    collector,
    ...(await survey(file, table, map, names, from)),
  }
  if (input.fixed?.time && readTime(input.fixed.time, reading.dateOrder) === undefined) {
    throw new Refusal('BAD_INPUT', `The fixed time: ${NOT_A_TIME}`, { field: 'fixed.time' })
  }

  const [rowsBefore, faultsBefore] = [collector.rows, faults.count]
  for await (const { rows, rowNumbers, progress } of table.read(names, faults)) {
    report((1 + progress) / 2)
    rows.forEach((cells, at) => new RowReader(reading, cells, { file: file.name, row: rowNumbers[at] }).read())
    collector.rows += rows.length
  }
  if (faults.count > faultsBefore) return
  if (collector.rows === rowsBefore) faults.add({ file: file.name, message: 'This file has no rows under its header.' })
  else if (collector.ofImages) checkForTotals(collector.images, file.name, map.details.key!, faults)
  else if (map.details.subject) checkForTotals(collector.subjects, file.name, map.details.subject, faults)
}
