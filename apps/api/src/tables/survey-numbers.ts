import { FaultList } from '../platform/faults.ts'
import { numberReaders, NumberSurvey } from './numbers.ts'
import type { Table } from './read-table.ts'

/** Japanese and Chinese keyboards type wide digits. */
export const narrow = (cell: string): string => cell.replace(/[０-９．，]/g, (wide) => wide.normalize('NFKC'))

/** Only the whole file shows whether `1,234` has a decimal comma, so its columns of numbers are read twice. */
export async function surveyNumbers(
  table: Table,
  headers: string[],
  { faults, warnings }: { faults: FaultList; warnings: string[] },
  report: (progress: number) => void,
): Promise<((cell: string) => string)[]> {
  if (headers.length === 0) return []
  const surveys = headers.map((header) => new NumberSurvey(header))
  for await (const { rows, rowNumbers, progress } of table.read(headers, new FaultList())) {
    report(progress)
    rows.forEach((cells, at) => cells.forEach((cell, column) => surveys[column]!.see(narrow(cell), rowNumbers[at]!)))
  }
  const file = { file: table.fileName, semicolons: table.header.layout.delimiter?.startsWith(';') ?? false }
  return numberReaders(surveys, file, faults, (warning) => warnings.push(warning)).map(
    (read) => (cell) => read(narrow(cell)),
  )
}
