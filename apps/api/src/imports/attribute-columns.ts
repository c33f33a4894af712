import { plainSpelling } from '@tonemark/core'
import { FaultList } from '../platform/faults.ts'
import { nameRule } from '../platform/validate.ts'
import { columnFinder } from '../tables/column-names.ts'
import { numberOrigin, numberReaders, NumberSurvey } from '../tables/numbers.ts'
import type { Table } from '../tables/read-table.ts'
import { BLANK, Dictionary } from './cell-readers.ts'
import { KeyReader } from './key-reader.ts'
import type { ColumnReader } from './keyed-rows.ts'

/** The table's columns but these. */
export function otherColumns(table: Table, taken: string[]): string[] {
  const indexes = table.indexesOf(taken)
  return table.columns.filter((_, index) => !indexes.includes(index))
}

/** A header that differs from a `known` attribute only in case or spacing is that attribute, unless two headers do. */
function attributeNames(table: Table, headers: string[], known: string[]): string[] {
  const [findKnown, findHeader] = [columnFinder(known), columnFinder(headers)]
  const faults = new FaultList()
  const names = headers.map((header, at) => {
    const problem = nameRule.safeParse(header).error?.issues[0]?.message
    const row = table.header.row || undefined
    if (problem) faults.add({ file: table.fileName, row, value: header, message: `An attribute's name ${problem}.` })
    const matches = findKnown(header).map((index) => known[index]!)
    return matches.length === 1 && String(findHeader(matches[0]!)) === String(at) ? matches[0]! : header
  })
  faults.throwIfAny()
  return names
}

/** A column with more distinct values than this is not one of categories. */
const MAX_CATEGORIES = 1000

/** Values are text, so `Female` and `female`, or `3` and `3.0`, are two groups. Only the user knows if they should be. */
function lookalikes(column: string, values: (string | null)[]): string[] {
  if (values.length > MAX_CATEGORIES) return []
  const firstSpelling = new Map<string, string>()
  for (const value of values.filter((value) => value !== null)) {
    const plain = plainSpelling(value.replace(/\.$/, ''))
    const first = firstSpelling.get(plain) ?? value
    firstSpelling.set(plain, first)
    if (first === value) continue
    const both = [first, value].map((text) => JSON.stringify(text.slice(0, 60))).join(' and ')
    return [`"${column}" has both ${both}. Filters and breakdowns take them as different values.`]
  }
  return []
}

/** They are made together, because one column's decimal mark may settle another's. */
export function attributeColumns(table: Table, columns: string[], known: string[]): ColumnReader[] {
  const headers = [...new Set(table.indexesOf(columns))].map((index) => table.columns[index]!)
  const names = attributeNames(table, headers, known)
  const surveys = headers.map((header) => new NumberSurvey(header))
  let spellers: ((cell: string) => string)[] | undefined

  return headers.map((column, at) => {
    const dictionary = new Dictionary()
    const name = names[at]!
    return {
      column,
      read(cell, row) {
        surveys[at]!.see(cell, row)
        return dictionary.codeOf(cell)
      },
      describe: (code) => dictionary.texts[code]!,
      characters: () => dictionary.characters,
      finish(codes, faults, warnings) {
        spellers ??= numberReaders(surveys, numberOrigin(table), faults, (warning) => warnings.push(warning))
        if (name !== column) warnings.push(`The column "${column}" was taken as the attribute "${name}".`)
        const values = dictionary.texts.map((text) => spellers![at]!(text) || null)
        warnings.push(...lookalikes(column, values))
        return { kind: 'attribute', name, values: codes.map((code) => values[code] ?? null) }
      },
    }
  })
}

/** What people, R, pandas and spreadsheets write for a missing value. Taken as a key, it would make many people one. */
export const NO_SUBJECT = /^(?:|NA|#?N\/A|n\/a|NaN|nan|NULL|null|[Uu]nknown|UNKNOWN|[Nn]one|NONE|-1|-|\?)$/

/** The key of each image's subject. */
export function subjectColumn(column: string): ColumnReader {
  const reader = new KeyReader('SUBJECT')
  const missing = new Set<string>()
  return {
    column,
    read(cell, row) {
      if (!NO_SUBJECT.test(cell)) return reader.read(cell, row)
      if (cell) missing.add(cell)
      return BLANK
    },
    describe: (code) => reader.keys.texts[code] ?? '',
    characters: () => reader.keys.characters,
    finish(codes, _faults, warnings) {
      for (const text of missing) warnings.push(`"${text}" in "${column}" was read as no subject.`)
      return { kind: 'subject', values: codes.map((code) => reader.keys.texts[code] ?? null) }
    },
  }
}
