import { categoryParser, type Scale, UNKNOWN } from '@tonemark/core'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { probabilitiesAt, storedProbabilities } from '../consensus/probabilities.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import { raterSourcesOf } from '../panels/rater-source.ts'
import { openPanel } from '../panels/panels.ts'
import { BATCH_ROWS, inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import { count } from '../tables/limits.ts'
import type { OutputRow } from '../tables/write-table.ts'

/** Each rater's column is a vector in memory. */
const RATER_LIMITS = { columns: 1000, cells: 100_000_000 }
const CELLS_A_TURN = 50_000

/** Parquet readers, SQL and spreadsheets ignore case, so a name that is taken in any case gets a number: `key_2`. */
export function distinctNames(names: string[]): string[] {
  const wanted = new Set(names.map((name) => name.toLowerCase()))
  const given = new Set<string>()
  return names.map((name) => {
    let free = name
    for (let n = 2; given.has(free.toLowerCase()) || (free !== name && wanted.has(free.toLowerCase())); n++) {
      free = `${name}_${n}`
    }
    given.add(free.toLowerCase())
    return free
  })
}

/** -1, unless that is one of the scale's categories. */
export function unknownText(scale: Scale): string | null {
  const parse = categoryParser(scale)
  return ['-1', 'unknown', 'NA', 'N/A', 'NaN', 'null'].find((text) => parse(text) === UNKNOWN) ?? null
}

/** Each name is a panel, for all its raters, or `PANEL/RATER`. */
async function chosenRaters(snapshot: Snapshot, names: string[]): Promise<Source[]> {
  const raters = new Map<string, Source>()
  for (const name of new Set(names)) {
    const named = name.includes('/')
      ? [await snapshot.source(name, 'raters')]
      : await raterSourcesOf(snapshot, await openPanel(snapshot, name, 'raters'))
    if (named.length === 0) throw new Refusal('BAD_INPUT', `The panel "${name}" has no raters.`, { field: 'raters' })
    for (const source of named) raters.set(source.name, source)
  }
  const most = Math.min(RATER_LIMITS.columns, Math.floor(RATER_LIMITS.cells / snapshot.count('IMAGE')))
  if (raters.size <= most) return [...raters.values()]
  const message = `This dataset's labels can be exported with at most ${count(most)} raters. Export the panel's ratings instead.`
  throw new Refusal('LIMIT_EXCEEDED', message, { field: 'raters' })
}

type Cell = (position: number) => string | null

/** `SOURCE:CATEGORY` for each category, if any of the source's labels has probabilities. */
export async function probabilityColumns(snapshot: Snapshot, source: Source): Promise<[name: string, cell: Cell][]> {
  const all = await storedProbabilities(snapshot, source)
  if (!all.some(Boolean)) return []
  const { categories } = source.scale
  return categories.map(({ value }, category) => [
    `${source.name}:${value}`,
    (at) => probabilitiesAt(all, at, categories.length)?.[category]!.toString() ?? null,
  ])
}

/** A row for each image or subject, by key, and a column for each source that labels it. */
export async function labelTable(
  snapshot: Snapshot,
  per: Unit,
  raters: string[] = [],
  withProbabilities = false,
): Promise<{ columns: string[]; batches: AsyncIterable<OutputRow[]> }> {
  if (per === 'SUBJECT' && raters.length > 0) {
    throw new Refusal('BAD_INPUT', 'Raters rate images, so a row for each subject cannot hold them.', {
      field: 'raters',
    })
  }
  const stored = (await snapshot.sources()).filter(({ unit }) => per === 'IMAGE' || unit === per)
  const sources = [...stored, ...(await chosenRaters(snapshot, raters))]
  const { keys } = await snapshot.units(per)
  const columns = ['key']
  const cells: Cell[] = []
  for (const source of sources) {
    const labels = await (per === 'IMAGE' ? snapshot.imageLabels(source) : snapshot.labels(source))
    await giveWay()
    const unknown = unknownText(source.scale)
    cells.push((at) => (labels[at] === UNKNOWN ? unknown : (source.scale.categories[labels[at]!]?.value ?? null)))
    columns.push(source.name)
    if (!withProbabilities) continue
    for (const [name, cell] of await probabilityColumns(snapshot, source)) {
      columns.push(name)
      cells.push(cell)
    }
  }
  async function* batches(): AsyncGenerator<OutputRow[]> {
    for await (const [batch, offset] of inBatches(keys, Math.min(BATCH_ROWS, Math.ceil(CELLS_A_TURN / cells.length)))) {
      yield batch.map((key, at) => [key, ...cells.map((cell) => cell(offset + at))])
    }
  }
  return { columns: distinctNames(columns), batches: batches() }
}
