// Labels, attribute values, pixels, subjects and predictions are all facts about a unit, stored in tables of one shape.
import type { PredictionSet, Unit } from '../generated/prisma/client.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { giveWay } from '../platform/give-way.ts'

/** The rows of one table that belong to one source, attribute or dataset. Names are SQL, and never come from a user. */
export interface FactColumn {
  table: string
  scopeColumn: string
  scopeId: number
  unitColumn: string
  /** Several columns are read as one array. */
  valueColumn: string | readonly string[]
}

export const UNIT_TABLE = { IMAGE: 'Image', SUBJECT: 'Subject' } as const
export const UNIT_COLUMN = { IMAGE: 'imageId', SUBJECT: 'subjectId' } as const
/** Rows read by one statement. */
export const READ_ROWS = 20_000

export const labelFacts = (unit: Unit, sourceId: number): FactColumn => ({
  table: `${UNIT_TABLE[unit]}Label`,
  scopeColumn: 'sourceId',
  scopeId: sourceId,
  unitColumn: UNIT_COLUMN[unit],
  valueColumn: 'category',
})

export const valueFacts = (unit: Unit, attributeId: number): FactColumn => ({
  table: `${UNIT_TABLE[unit]}Value`,
  scopeColumn: 'attributeId',
  scopeId: attributeId,
  unitColumn: UNIT_COLUMN[unit],
  valueColumn: 'value',
})

const imageFacts =
  (table: string, valueColumn: string) =>
  (datasetId: number): FactColumn => ({
    table,
    scopeColumn: 'datasetId',
    scopeId: datasetId,
    unitColumn: 'imageId',
    valueColumn,
  })
export const fileFacts = imageFacts('ImageFile', 'hash')
export const subjectFacts = imageFacts('ImageSubject', 'subjectId')

export const PREDICTION_COLUMNS = { SCORES: ['score', 'positive'], CLASSES: ['predictedClass', 'trueClass'] } as const

export const predictionFacts = ({ id, kind }: Pick<PredictionSet, 'id' | 'kind'>): FactColumn => ({
  table: 'Prediction',
  scopeColumn: 'setId',
  scopeId: id,
  unitColumn: 'imageId',
  valueColumn: PREDICTION_COLUMNS[kind],
})

/** An image or a subject has many readings, so a reading's own number stands in for the unit. */
export const readingRows = (setId: number): Omit<FactColumn, 'valueColumn'> => ({
  table: 'Reading',
  scopeColumn: 'setId',
  scopeId: setId,
  unitColumn: 'number',
})

const selected = (columns: FactColumn['valueColumn']): string =>
  typeof columns === 'string' ? `"${columns}"` : `json_build_array(${columns.map(selected)})`

/** Visits every fact up to `revision`, a unit's older ones before its newer ones. */
export async function readFacts<Value>(
  sql: RunSql,
  { table, scopeColumn, scopeId, unitColumn, valueColumn }: FactColumn,
  revision: number,
  visit: (unitId: number, value: Value) => void,
): Promise<void> {
  const names = [valueColumn].flat()
  let after = [0, 0]
  for (;;) {
    // One JSON value for each column spares the driver an object per row.
    const [chunk] = await sql<{ ids: number[] | null; revisions: number[] } & Record<number, unknown[]>>(
      `SELECT json_agg(id) AS ids, json_agg(revision) AS revisions,
         ${names.map((name, at) => `json_agg("${name}") AS "${at}"`)} FROM (
         SELECT "${unitColumn}" AS id, revision, ${names.map(selected)} FROM "${table}"
         WHERE "${scopeColumn}" = $1 AND ("${unitColumn}", revision) > ($2, $3) AND revision <= $4
         ORDER BY 1, 2 LIMIT ${READ_ROWS}) AS chunk`,
      [scopeId, ...after, revision],
    )
    const { ids, revisions } = chunk!
    const columns = names.map((_, at) => chunk![at]!)
    const valueAt = (row: number): unknown =>
      typeof valueColumn === 'string' ? columns[0]![row] : columns.map((values) => values[row])
    ids?.forEach((id, row) => visit(id, valueAt(row) as Value))
    if (!ids || ids.length < READ_ROWS) return
    after = [ids.at(-1)!, revisions.at(-1)!]
    await giveWay()
  }
}

/** The value that each of these units has at `revision`, or null. */
export async function latestFacts<Value>(
  sql: RunSql,
  { table, scopeColumn, scopeId, unitColumn, valueColumn }: FactColumn,
  revision: number,
  unitIds: number[],
): Promise<(Value | null)[]> {
  const [row] = await sql<{ values: (Value | null)[] | null }>(
    `SELECT json_agg((
       SELECT ${selected(valueColumn)} FROM "${table}"
       WHERE "${scopeColumn}" = $1 AND "${unitColumn}" = unit.id AND revision <= $2 ORDER BY revision DESC LIMIT 1
     ) ORDER BY place) AS values FROM unnest($3::int[]) WITH ORDINALITY AS unit(id, place)`,
    [scopeId, revision, unitIds],
  )
  return row!.values ?? []
}
