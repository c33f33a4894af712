// Making a string of every cell takes most of an import's time. Here DuckDB parses a regular file, and hands over
// numbers: the scores, and a code for each distinct text. It judges nothing: at any doubt, the file is read by row.
import type { DuckDBConnection, DuckDBDoubleVector, DuckDBIntegerVector } from '@duckdb/node-api'
import { Refusal } from '../../platform/errors.ts'
import { giveWay } from '../../platform/give-way.ts'
import { openScratchDatabase, quoteText } from '../../tables/duckdb.ts'
import { unguardFormula } from '../../tables/formulas.ts'
import { SCORE_LIMITS } from '../limits.ts'
import { oriented } from '../score-sets.ts'
import { tooManyComparisons } from './comparison-buffer.ts'
import type { Reading } from './read-comparisons.ts'
import { type Side, tooManySamples } from './sample-reader.ts'
import { readMated, USUAL_FAILURES } from './score-cells.ts'
import type { ScoreTable } from './score-tables.ts'

/** Between a sample's name and its subject. No key may hold it. */
const JOINT = '\x1F'
const UNSEEN = -1
const DOUBT = -2

/** An empty cell may be a blank line of a list, or a second space between two words. */
const takesEmptyCells = ({ table }: ScoreTable): boolean =>
  table.columns.length > 1 && table.header.layout.delimiter !== ' '

/** The SQL of a row's three texts, and of its score: NaN if it failed, and infinite where there is doubt. */
function cellsOf(source: ScoreTable): { texts: string[]; score: string } {
  const { table, columns } = source
  const cell = (name: string | null | undefined): string =>
    name == null ? "''" : `coalesce(c${table.indexesOf([name])[0]}, '')`
  const sample = (side: Side): string =>
    columns[`${side}Subject`] == null
      ? cell(columns[side])
      : `${cell(columns[side])} || '${JOINT}' || ${cell(columns[`${side}Subject`])}`
  const [text, number] = [cell(columns.score), `TRY_CAST(${cell(columns.score)} AS DOUBLE)`]
  const failures = [...USUAL_FAILURES, ...(takesEmptyCells(source) ? [''] : [])].map(quoteText)
  // DuckDB alone reads 1_000 and +-1 as numbers.
  const score = `CASE WHEN ${text} IN (${failures}) THEN 'nan'::DOUBLE
    WHEN contains(${text}, '_') OR contains(${text}, '+-') THEN 'inf'::DOUBLE
    ELSE coalesce(nullif(${number}, 'nan'::DOUBLE), 'inf'::DOUBLE) END`
  return { texts: [sample('probe'), sample('reference'), cell(columns.mated)], score }
}

/** The first pass. It makes the type `cell`, whose codes are positions in the texts that it gives. */
async function survey(
  connection: DuckDBConnection,
  relation: string,
  texts: string[],
): Promise<{ rows: number; texts: string[] }> {
  await connection.run(`CREATE TABLE seen AS SELECT coalesce(a, b, c) AS text, count(*) AS n
    FROM (SELECT ${texts} FROM ${relation}) AS cells(a, b, c) GROUP BY GROUPING SETS (a, b, c)`)
  const counts = await connection.runAndReadAll('SELECT coalesce(sum(n), 0) // 3, count(*) FROM seen')
  const [rows, distinct] = counts.getRows()[0]!.map(Number) as [number, number]
  if (rows > SCORE_LIMITS.comparisons) throw tooManyComparisons()
  // Each of the three columns may have so many.
  if (distinct > 3 * SCORE_LIMITS.samples) throw tooManySamples()
  await connection.run('CREATE TYPE cell AS ENUM (SELECT DISTINCT text FROM seen)')
  const values = await connection.runAndReadAll('SELECT unnest(enum_range(NULL::cell))')
  return { rows, texts: values.getColumns()[0] as string[] }
}

/** Asks `read` once for each code. */
function byCode(texts: string[], read: (text: string) => number): (code: number) => number {
  const known = new Int32Array(texts.length).fill(UNSEEN)
  return (code) => (known[code] === UNSEEN ? (known[code] = read(texts[code]!)) : known[code]!)
}

async function stream(
  connection: DuckDBConnection,
  relation: string,
  reading: Reading,
  source: ScoreTable,
): Promise<boolean> {
  const { job, input, buffer, samples, faults } = reading
  const cells = cellsOf(source)
  const { rows, texts } = await survey(connection, relation, cells.texts)
  const tidy = (cell: string): string => (source.table.header.layout.delimiter ? unguardFormula(cell) : cell).trim()
  const [probeOf, referenceOf] = (['probe', 'reference'] as const).map((side) => {
    const mentionOf = samples?.readerOf(side)
    const parts = source.columns[`${side}Subject`] == null ? 1 : 2
    return byCode(texts, (text) => {
      const [name, subject = ''] = text.split(JOINT).map(tidy)
      const lacksName = name === '' && source.columns[side] != null && !takesEmptyCells(source)
      if (text.split(JOINT).length !== parts || lacksName) return DOUBT
      const mention = mentionOf?.(name!, subject) ?? 0
      return faults.count > 0 ? DOUBT : mention
    })
  })
  const matedOf = byCode(texts, (text) => {
    const mated = source.columns.mated == null ? (source.mated ?? 0) : readMated(tidy(text))
    return typeof mated === 'string' ? DOUBT : mated
  })

  const codes = cells.texts.map((text) => `enum_code(CAST(${text} AS cell))::INTEGER`)
  let read = 0
  for await (const chunk of await connection.stream(`SELECT ${codes}, ${cells.score} FROM ${relation}`)) {
    job.report('Reading', read / rows)
    const [probes, references, kinds] = [0, 1, 2].map((at) => chunk.getColumnVector(at) as DuckDBIntegerVector)
    const scores = chunk.getColumnVector(3) as DuckDBDoubleVector
    const length = chunk.rowCount
    for (let at = 0; at < length; at++) {
      const score = scores.getItem(at)!
      const mated = Number.isNaN(score) ? (source.mated ?? 0) : matedOf(kinds!.getItem(at)!)
      const probe = probeOf!(probes!.getItem(at)!)
      const reference = referenceOf!(references!.getItem(at)!)
      if (Math.abs(score) === Infinity || mated === DOUBT || probe === DOUBT || reference === DOUBT) return false
      buffer.add(oriented(input, score), mated, probe, reference)
    }
    read += length
    await giveWay()
  }
  // A stream that fails part of the way just ends.
  return read === rows
}

/** False if the file must be read by row. The samples that it finds know no row. */
export async function readInBulk(reading: Reading, source: ScoreTable): Promise<boolean> {
  const { layout, row, columns } = source.table.header
  if (!layout.relation || row > 1) return false
  const database = await openScratchDatabase()
  const interrupt = (): void => database.connection.interrupt()
  reading.job.signal.addEventListener('abort', interrupt)
  try {
    const relation = await layout.relation({ width: columns.length, hasHeader: row === 1 }, database.folder)
    return await stream(database.connection, relation, reading, source)
  } catch (error) {
    reading.job.signal.throwIfAborted()
    if (error instanceof Refusal) throw error
    reading.job.platform.log.debug({ err: error }, 'Reading scores by row')
    return false
  } finally {
    reading.job.signal.removeEventListener('abort', interrupt)
    await database.close()
  }
}
