import { plainSpelling } from '@tonemark/core'
import { BLANK, Dictionary } from '../imports/cell-readers.ts'
import type { CellColumn } from '../imports/keyed-rows.ts'
import { Refusal } from '../platform/errors.ts'
import { listNames } from '../tables/column-names.ts'
import { count } from '../tables/limits.ts'
import { isMissing } from '../tables/numbers.ts'

export const MAX_CLASSES = 1000
const MAX_CLASS_CHARACTERS = 200

/** A spreadsheet's failed formula. Taken as a class, it would count as negative or as wrong. */
const FORMULA_ERROR = /^#(?:DIV\/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)$/

/** One spelling for the texts that name one class. */
export const classSpelling = (text: string): string => plainSpelling(text.replace(/\.$/, ''))

/** Gives each key's text, or null. A text such as NA is missing, unless it is among those `named`. */
export function classColumn(column: string, named: string[] = []): CellColumn<string | null> {
  const cells = new Dictionary()
  const plain: string[] = []
  const wanted = new Set(named.map(classSpelling))
  return {
    column,
    read(cell) {
      if ((isMissing(cell) || cell === '<NA>') && !wanted.has(classSpelling(cell))) return BLANK
      if (FORMULA_ERROR.test(cell)) return 'A formula failed here. Correct it, or leave the cell empty.'
      if (cell.length > MAX_CLASS_CHARACTERS) return `A class has at most ${MAX_CLASS_CHARACTERS} characters.`
      const code = cells.codeOf(cell)
      plain[code] ??= classSpelling(cell)
      if (code < MAX_CLASSES) return code
      const message = `"${column}" has over ${count(MAX_CLASSES)} different values, such as ${listNames([cell])}, so it is no column of classes.`
      throw new Refusal('LIMIT_EXCEEDED', message)
    },
    describe: (code) => plain[code] ?? '',
    values: (codes) => codes.map((code) => cells.texts[code] ?? null),
  }
}

/** The distinct texts, in an order that does not depend on that of the rows. */
export const distinctTexts = (texts: (string | null)[]): string[] =>
  [...new Set(texts)].filter((text) => text !== null).sort()

/**
 * One name for the texts that differ only in case, spacing, a final full stop or the way a number is written, since otherwise a right
 * prediction would count as wrong. The first of `texts` to spell a class names it, and 3.0 is named 3.
 */
export function classNames(texts: string[], stored: string[]): Map<string, string> {
  const names = new Map(stored.map((name) => [classSpelling(name), name]))
  return new Map(
    texts.map((text) => {
      const plain = classSpelling(text)
      if (!names.has(plain)) names.set(plain, /^-?\d+$/.test(plain) && /[.,]/.test(text) ? plain : text)
      return [text, names.get(plain)!]
    }),
  )
}
