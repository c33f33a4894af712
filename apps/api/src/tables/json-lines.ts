import { isLosslessNumber, parse, stringify } from 'lossless-json'
import { Refusal } from '../platform/errors.ts'
import type { Layout, RawRow, TableFile, TableOptions } from './layout.ts'
import { count, pastLimit, TABLE_LIMITS } from './limits.ts'
import { splitTextFile } from './text-file.ts'

const NOT_AN_OBJECT = 'Each line of a JSON Lines file must be one object, such as {"key": "007", "type": 3}.'

function cellText(value: unknown): string {
  if (typeof value === 'string') return value
  return value === null ? '' : (stringify(value) ?? '')
}

/** Fields not seen before are added to `columns`. JSON.parse would round the key -1000600354148496558. */
function readLine(line: string, columns: Map<string, number>): RawRow {
  if (line.trim() === '') return []
  try {
    const record = parse(line)
    if (typeof record !== 'object' || record === null || Array.isArray(record) || isLosslessNumber(record)) {
      return NOT_AN_OBJECT
    }
    const cells: string[] = []
    for (const [name, value] of Object.entries(record)) {
      if (!columns.has(name)) columns.set(name, columns.size)
      cells[columns.get(name)!] = cellText(value)
    }
    return Array.from(cells, (cell) => cell ?? '')
  } catch (error) {
    // The parser recurses.
    if (error instanceof RangeError) return 'This line is nested too deeply.'
    return `${(error as Error).message}. ${NOT_AN_OBJECT}`
  }
}

/** Any line may bring a new field, so one pass gathers the columns. A `glance` takes those of the first lines only. */
export async function jsonLinesLayout(file: TableFile, options: TableOptions, glance: boolean): Promise<Layout> {
  const columns = new Map<string, number>()
  const batches: Layout['batches'] = () =>
    splitTextFile(file, options, (text, last) => {
      const lines = text.split('\n')
      const rest = last ? '' : lines.pop()!
      const rows = lines.map((line) => {
        if (columns.size <= TABLE_LIMITS.columns) return readLine(line, columns)
        throw pastLimit(file.name, `has over ${count(TABLE_LIMITS.columns)} columns.`)
      })
      return { rows, rest }
    })

  let first: RawRow | undefined
  for await (const { rows } of batches()) {
    first ??= rows.find((row) => row.length > 0)
    if (typeof first === 'string') throw new Refusal('BAD_INPUT', `${file.name} is not JSON Lines. ${first}`)
    if (glance && columns.size > 0) break
  }
  return { columns: [...columns.keys()], batches }
}
