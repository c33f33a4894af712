import type { FaultList } from '../platform/faults.ts'
import type { Table } from './read-table.ts'

type Mark = 'point' | 'comma'

/** A number with this decimal mark, and perhaps the other mark, spaces or apostrophes between its thousands. */
const NUMBER: Record<Mark, RegExp> = {
  point: /^[+\-−]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  comma: /^[+\-−]?(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
}
const MISSING = /^(?:|na|n\/a|#n\/a|nan|null)$/i

export const isMissing = (cell: string): boolean => MISSING.test(cell)

interface Example {
  row: number
  value: string
}

function plainNumber(cell: string, mark: Mark): string {
  if (MISSING.test(cell)) return ''
  const digits = cell.replace(mark === 'point' ? /[,\s'’]/g : /[.\s'’]/g, '')
  return digits.replace(',', '.').replace('−', '-')
}

/** What the cells of one column say about how it writes numbers. `1,234` alone does not tell. */
export class NumberSurvey {
  numbers = 0
  words = 0
  firstWord?: Example
  /** The first number that only this decimal mark explains. */
  readonly proof: Partial<Record<Mark, Example>> = {}
  /** The first number that reads differently under each. */
  doubtful?: Example

  constructor(readonly column: string) {}

  see(value: string, row: number): void {
    const point = NUMBER.point.test(value)
    const comma = NUMBER.comma.test(value)
    if (point || comma) {
      this.numbers++
      if (point !== comma) this.proof[point ? 'point' : 'comma'] ??= { row, value }
      else if (/[.,]/.test(value)) this.doubtful ??= { row, value }
    } else if (!MISSING.test(value)) {
      this.words++
      this.firstWord ??= { row, value }
    }
  }

  get numeric(): boolean {
    return this.numbers > 0 && this.words === 0
  }
}

interface NumberOrigin {
  file: string
  semicolons: boolean
}

export const numberOrigin = ({ fileName, header }: Table): NumberOrigin => ({
  file: fileName,
  semicolons: header.layout.delimiter?.startsWith(';') ?? false,
})

/**
 * For each surveyed column, a function that gives a cell as it is stored: in a column of numbers with a decimal point,
 * without marks between thousands, and empty for NA; in any other column, unchanged. Digits are never rounded.
 * A column that does not show its own decimal mark takes that of the others.
 */
export function numberReaders(
  surveys: NumberSurvey[],
  { file, semicolons }: NumberOrigin,
  faults: FaultList,
  warn: (warning: string) => void,
): ((cell: string) => string)[] {
  const shown = (mark: Mark): boolean => surveys.some((survey) => survey.numeric && survey.proof[mark])
  const [points, commas] = [shown('point'), shown('comma')]

  function markOf({ column, proof, doubtful }: NumberSurvey): Mark {
    if (proof.point && proof.comma) {
      const message = `This has a decimal comma, but row ${proof.point.row} has ${proof.point.value}. Use one decimal mark.`
      faults.add({ file, column, ...proof.comma, message })
    }
    if (proof.comma) return 'comma'
    if (proof.point || !doubtful) return 'point'
    const hasComma = doubtful.value.includes(',')
    if (!hasComma && !commas) return 'point'
    // Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    if (hasComma && !points && (commas || semicolons)) return 'comma'
    if (hasComma && points && !commas) return 'point'
    const readings = `${plainNumber(doubtful.value, 'point')} or ${plainNumber(doubtful.value, 'comma')}`
    const message = `This may be ${readings}. Write the column with no mark between thousands, and the file with decimal points.`
    faults.add({ file, column, ...doubtful, message })
    return 'point'
  }

  return surveys.map((survey) => {
    const { column, firstWord } = survey
    if (!survey.numeric) {
      if (firstWord && survey.numbers > survey.words) {
        const example = JSON.stringify(firstWord.value.slice(0, 60))
        warn(`"${column}" is mostly numbers, but is kept as text: row ${firstWord.row} has ${example}.`)
      }
      return (cell) => cell
    }
    const mark = markOf(survey)
    if (mark === 'comma') warn(`The commas in "${column}" were read as decimal marks.`)
    return (cell) => plainNumber(cell, mark)
  })
}
