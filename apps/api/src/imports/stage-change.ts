import { inBatches } from '../platform/database/batches.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { Draft } from '../revisions/draft.ts'
import { type FactColumn, labelFacts, PREDICTION_COLUMNS, predictionFacts, valueFacts } from '../revisions/facts.ts'
import { findUnits } from '../revisions/units.ts'
import { storeScale } from '../scales/scales.ts'
import type { Change, ChangeColumn } from './change.ts'
import type { ColumnPlan, Plan } from './plan-change.ts'

const SORTED_RUN = 50_000

/** Stages a source, an attribute or a prediction set that the dataset lacks. */
function createColumn(job: RunningJob, draft: Draft, change: Change, column: ChangeColumn): Promise<FactColumn> {
  const { unit } = change
  const owned = { datasetId: draft.dataset.id, revision: draft.revision }
  const recorded = { fileName: change.file?.name, recordedBy: job.viewer.name }
  return draft.stage(async (transaction) => {
    if (column.kind === 'attribute') {
      return valueFacts(unit, (await transaction.attribute.create({ data: { ...owned, unit, name: column.name } })).id)
    }
    if (column.kind === 'predictions') {
      return predictionFacts(await transaction.predictionSet.create({ data: { ...column.set, ...owned, ...recorded } }))
    }
    if (column.kind !== 'labels') throw new Error(`Every dataset has a ${column.kind} column.`)
    const { name, scale, method, provenance, derivedFrom = [] } = column.source
    const scaleId = await storeScale(transaction, owned.datasetId, scale)
    const origin = { ...provenance, method, derivedFrom, ...recorded }
    const source = await transaction.labelSource.create({ data: { ...origin, ...owned, unit, name, scaleId } })
    return labelFacts(unit, source.id)
  })
}

/** Gives the value columns of the row for each key. Subjects that are named for the first time are staged here. */
async function rowMaker(
  job: RunningJob,
  draft: Draft,
  { column, writes }: ColumnPlan,
): Promise<(index: number) => object> {
  if (column.kind === 'labels') {
    const { values, probabilities } = column
    return (index) => ({ category: values[index], ...(probabilities && { probabilities: probabilities(index) }) })
  }
  if (column.kind === 'attribute') return (index) => ({ value: column.values[index] })
  if (column.kind === 'predictions') {
    const [output, truth] = PREDICTION_COLUMNS[column.set.kind]
    return (index) => ({ [output]: column.values[index]![0], [truth]: column.values[index]![1] })
  }
  if (column.kind === 'file') {
    return (index) => {
      const { hash, name, width, height } = column.values[index]!
      return { hash, name, width, height }
    }
  }
  const keys = [...new Set(writes.map((index) => column.values[index]!))]
  const ids = await findUnits(job.platform.database.sql, draft.dataset, 'SUBJECT', keys)
  await draft.createUnits('SUBJECT', keys, ids, (share) => job.report('Creating subjects', share))
  const idOf = new Map(keys.map((key, at) => [key, ids[at]]))
  return (index) => ({ subjectId: idOf.get(column.values[index]!) })
}

/**
 * Rows that come in the order of an index touch few of its pages. They are sorted a run at a time, since one sort of a
 * million would hold up every other request.
 */
export async function inSortedRuns(indexes: number[], by: ArrayLike<string | number>): Promise<number[]> {
  const sorted: number[] = []
  for await (const [run] of inBatches(indexes, SORTED_RUN))
    sorted.push(...run.sort((a, b) => (by[a]! < by[b]! ? -1 : 1)))
  return sorted
}

/** Stages the keys that are new, and fills their ids in. */
async function createUnits(job: RunningJob, draft: Draft, { unit, keys }: Change, { ids }: Plan): Promise<void> {
  const missing = await inSortedRuns(
    [...ids.keys()].filter((index) => !ids[index]),
    keys,
  )
  const created = new Int32Array(missing.length)
  const report = (share: number): void => job.report(`Creating ${unit.toLowerCase()}s`, share)
  await draft.createUnits(
    unit,
    missing.map((index) => keys[index]!),
    created,
    report,
  )
  missing.forEach((index, at) => (ids[index] = created[at]!))
}

export async function stageChange(job: RunningJob, draft: Draft, change: Change, plan: Plan): Promise<void> {
  await createUnits(job, draft, change, plan)

  const total = plan.added + plan.conflicts.count
  let stored = 0
  for (const columnPlan of plan.columns) {
    const { column, writes } = columnPlan
    if (writes.length === 0) continue
    if (column.kind === 'file') await change.storeFiles?.(draft.dataset.id, writes)
    const facts = columnPlan.facts ?? (await createColumn(job, draft, change, column))
    const valuesOf = await rowMaker(job, draft, columnPlan)
    for await (const [batch] of inBatches(await inSortedRuns(writes, plan.ids))) {
      job.report('Storing', stored / total)
      const rows = batch.map((index) => ({
        [facts.scopeColumn]: facts.scopeId,
        [facts.unitColumn]: plan.ids[index],
        ...valuesOf(index),
      }))
      await draft.insert(facts.table, rows)
      stored += batch.length
    }
  }
  await plan.part?.stage(draft)
}
