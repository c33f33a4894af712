import { FaultList } from '../../platform/faults.ts'
import { foldName } from '../../tables/column-names.ts'
import { isMissing, numberOrigin, numberReaders, NumberSurvey } from '../../tables/numbers.ts'
import type { Table } from '../../tables/read-table.ts'
import { narrow } from '../../tables/survey-numbers.ts'

/** As Python, pandas, C and Microsoft's C print a missing number. */
const FAILED = /^(?:none|<na>|[+-]?nan(?:\(ind\))?)$/i
const INFINITE = /^[+\-−]?(?:inf(?:inity)?|∞)$/i
const NOT_FINITE = 'A score must be finite. If the comparison failed, leave the cell empty or write NaN.'
const NOT_A_NUMBER = 'A score is a number, such as 0.57. If the comparison failed, leave the cell empty or write NaN.'

const isFailed = (cell: string): boolean => isMissing(cell) || FAILED.test(cell)

/** The usual spellings of a failed comparison. `readScore` knows more. */
export const USUAL_FAILURES = ['NaN', 'nan', '-nan', 'NA', 'N/A', 'None', 'null', 'NULL']

/** In any spelling, such as `0,57`. */
export function isNumber(cell: string): boolean {
  const survey = new NumberSurvey('')
  survey.see(narrow(cell), 0)
  return survey.numeric
}

export const mayBeScore = (cell: string): boolean => isNumber(cell) || isFailed(cell) || INFINITE.test(cell)

/** The score, NaN for a failed comparison, or what is wrong. It takes decimal points, and no marks between thousands. */
export function readScore(cell: string): number | string {
  const score = Number(cell)
  // `Number` also reads an empty cell, and whole numbers such as 0x1F.
  if (Number.isFinite(score) && !(Number.isInteger(score) && /^(?:$|0[box])/i.test(cell))) return score
  if (isFailed(cell)) return NaN
  return Math.abs(score) === Infinity || INFINITE.test(cell) ? NOT_FINITE : NOT_A_NUMBER
}

/** Reads the whole column to learn how it writes numbers, and gives what respells a cell for `readScore`. */
export async function scoreSpeller(
  table: Table,
  column: string,
  { faults, warnings }: { faults: FaultList; warnings: string[] },
  report: (progress: number) => void,
): Promise<(cell: string) => string> {
  const survey = new NumberSurvey(column)
  for await (const { rows, rowNumbers, progress } of table.read([column], new FaultList(), { unchecked: true })) {
    report(progress)
    rows.forEach(([cell], at) => survey.see(narrow(cell!), rowNumbers[at]!))
  }
  // A word is a failed comparison or a fault of its own row. It does not make the column one of text.
  survey.words = 0
  const [plain] = numberReaders([survey], numberOrigin(table), faults, (warning) => warnings.push(warning))
  return (cell) => (isNumber(cell) ? plain!(narrow(cell)) : cell)
}

const MATED = ['1', 'true', 't', 'yes', 'y', 'mated', 'genuine', 'same', 'target', 'match', 'client']
const NON_MATED = [
  '0',
  'false',
  'f',
  'no',
  'n',
  'nonmated',
  'impostor',
  'imposter',
  'different',
  'nontarget',
  'nonmatch',
]
const MEANINGS = new Map([...MATED.map((word) => [word, 1] as const), ...NON_MATED.map((word) => [word, 0] as const)])
const NOT_A_KIND = 'This must say whether the pair is mated: 1 or 0, true or false, yes or no, genuine or impostor.'

/** 1 for mated, 0 for non-mated, or what is wrong. -1 is neither: some files mean "unknown" by it. */
export const readMated = (cell: string): number | string =>
  MEANINGS.get(cell) ?? MEANINGS.get(/\d/.test(cell) ? cell.replace(/[.,]0+$/, '') : foldName(cell)) ?? NOT_A_KIND
