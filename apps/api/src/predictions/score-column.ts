import { BLANK, Dictionary } from '../imports/cell-readers.ts'
import type { CellColumn } from '../imports/keyed-rows.ts'
import { isMissing, numberOrigin, numberReaders, NumberSurvey } from '../tables/numbers.ts'
import type { Table } from '../tables/read-table.ts'

const PERCENT = /\s?%$/
/** As Python and pandas print a missing value. In a column of classes, `None` may be one. */
const NO_SCORE = /^(?:none|<na>)$/i
const INFINITE = /^[+\-−]?(?:inf(?:inity)?|∞)$/i
const NOT_FINITE = 'A score must be finite. Clip it, or leave the cell empty.'

/** Moves the decimal point, since dividing by 100 would not always give the number that the digits spell. */
function fromPercent(digits: string): number {
  const [mantissa, exponent = 0] = digits.split(/e/i)
  return Number(`${mantissa}e${Number(exponent) - 2}`)
}

/** Gives a finite number for each key, or null. */
export function scoreColumn(table: Table, column: string): CellColumn<number | null> {
  const file = table.fileName
  const survey = new NumberSurvey(column)
  const cells = new Dictionary()
  const firstRows: number[] = []
  let percentRow: number | undefined

  return {
    column,
    read(cell, row) {
      if (isMissing(cell) || NO_SCORE.test(cell)) return BLANK
      const [digits, numbers] = [cell.replace(PERCENT, ''), survey.numbers]
      survey.see(digits, row)
      if (survey.numbers === numbers) {
        return INFINITE.test(cell)
          ? NOT_FINITE
          : 'A score is a number, such as 0.57. If the model gives classes, name their column instead (--predicted, or `predicted` in the API).'
      }
      if (digits !== cell) percentRow ??= row
      const code = cells.codeOf(cell)
      firstRows[code] ??= row
      return code
    },
    describe: (code) => cells.texts[code] ?? '',
    characters: () => cells.characters,
    values(codes, faults, warnings) {
      const [plain] = numberReaders([survey], numberOrigin(table), faults, (warning) => warnings.push(warning))
      if (percentRow) warnings.push(`The percentages in "${column}" were read as shares: 50% is 0.5.`)
      const scores = cells.texts.map((value, code) => {
        const digits = value.replace(PERCENT, '')
        const score = digits === value ? Number(plain!(digits)) : fromPercent(plain!(digits))
        const refuse = (message: string): void => faults.add({ file, row: firstRows[code], column, value, message })
        if (!Number.isFinite(score)) refuse(NOT_FINITE)
        else if (percentRow && digits === value && score !== 0) {
          refuse(`Row ${percentRow} has a percent sign, and this has none. Write all scores in one way.`)
        }
        return score
      })
      return codes.map((code) => scores[code] ?? null)
    },
  }
}

/** What about these scores limits an audit, or hints at the wrong column. */
export function scoreWarnings(column: string, scores: number[]): string[] {
  const least = scores.reduce((a, b) => Math.min(a, b))
  const most = scores.reduce((a, b) => Math.max(a, b))
  if (least < 0 || most > 1) {
    const range = [least, most].map((score) => Number(score.toPrecision(4))).join(' to ')
    return [
      `The scores run from ${range}, outside 0 to 1. Calibration cannot be measured, and an audit needs a threshold on their scale.`,
    ]
  }
  if (scores.some((score) => score !== 0 && score !== 1)) return []
  return [`"${column}" holds only 0 and 1. AUC and calibration say more with the model's probabilities.`]
}
