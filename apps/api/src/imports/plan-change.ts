import { UNLABELLED } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import { FaultList } from '../platform/faults.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { findPredictionSet, requireRoomForSets, type StoredPrediction } from '../predictions/prediction-sets.ts'
import {
  type FactColumn,
  fileFacts,
  labelFacts,
  latestFacts,
  predictionFacts,
  subjectFacts,
  valueFacts,
} from '../revisions/facts.ts'
import { findUnits } from '../revisions/units.ts'
import type { Change, ChangeColumn, Differences, PartPlan } from './change.ts'

export const MAX_SOURCES = 200
const MAX_ATTRIBUTES = 500

export interface ColumnPlan {
  column: ChangeColumn
  /** Null for a source, attribute or prediction set that the dataset does not have yet. */
  facts: FactColumn | null
  /** Indexes of the keys whose value is new or differs. */
  writes: number[]
}

export interface Plan extends Differences {
  columns: ColumnPlan[]
  /** One of the subjects that images are given, if the dataset has none of them. */
  unmatchedSubject?: string
  part?: PartPlan
}

async function storedColumn(snapshot: Snapshot, { unit }: Change, column: ChangeColumn): Promise<FactColumn | null> {
  if (column.kind === 'file') return fileFacts(snapshot.dataset.id)
  if (column.kind === 'subject') return subjectFacts(snapshot.dataset.id)
  if (column.kind === 'attribute') {
    const attribute = (await snapshot.attributes()).find(
      (stored) => stored.unit === unit && stored.name === column.name,
    )
    return attribute ? valueFacts(unit, attribute.id) : null
  }
  if (column.kind === 'predictions') {
    const set = await findPredictionSet(snapshot, column.set.name)
    if (!set || set.kind === column.set.kind) return set ? predictionFacts(set) : null
    const message = `The prediction set "${set.name}" holds ${set.kind.toLowerCase()}. Import the same, or use another name.`
    throw new Refusal('BAD_INPUT', message)
  }
  const { name, scale, method } = column.source
  const source = (await snapshot.sources()).find((stored) => stored.name === name)
  if (!source) return null
  if (source.unit === unit && source.scale.name === scale.name && source.method === method) {
    return labelFacts(unit, source.id)
  }
  const kind = `per ${source.unit}, by the method ${source.method.replace('_', '-')}`.toLowerCase()
  throw new Refusal(
    'BAD_INPUT',
    `The source "${name}" has labels ${kind}, on the scale ${source.scale.name}. Import the same, or use another name.`,
  )
}

/** The value as it is compared with a stored one, or null where the column says nothing. */
function valueAt(column: ChangeColumn, index: number): string | number | null {
  if (column.kind === 'labels')
    return column.values[index] === UNLABELLED && !column.withdraws ? null : column.values[index]!
  if (column.kind === 'predictions') return column.values[index] ? JSON.stringify(column.values[index]) : null
  return column.kind === 'file' ? (column.values[index]?.hash ?? null) : column.values[index]!
}

function inWords(column: ChangeColumn, value: string | number): string {
  if (column.kind === 'file') return `a file with the hash ${String(value).slice(0, 12)}`
  if (column.kind === 'predictions') {
    const [output, truth] = JSON.parse(String(value)) as StoredPrediction
    return `${output} (truth: ${typeof truth === 'string' ? truth : truth ? 'positive' : 'negative'})`
  }
  return column.kind === 'labels' ? (column.source.scale.categories[+value]?.value ?? 'unknown') : String(value)
}

async function storedValues(
  snapshot: Snapshot,
  { column, facts }: ColumnPlan,
  ids: number[],
): Promise<(string | number | null)[]> {
  if (!facts || !ids.some(Boolean)) return []
  const { database, prisma } = snapshot.platform
  const values = await latestFacts<string | number>(database.sql, facts, snapshot.dataset.revision, ids)
  if (column.kind === 'labels') return values.map((label) => (label === UNLABELLED ? null : label))
  if (column.kind === 'predictions') return values.map((pair) => pair && JSON.stringify(pair))
  if (column.kind !== 'subject') return values
  const subjects = await prisma.subject.findMany({ where: { id: { in: values.filter(Boolean) as number[] } } })
  const keyOf = new Map(subjects.map(({ id, key }) => [id, key]))
  return values.map((id) => keyOf.get(id as number) ?? null)
}

/** Whether the label at a place in the batch has the probabilities that are stored. One that comes without any has. */
async function sameProbabilities(
  snapshot: Snapshot | null,
  { column, facts }: ColumnPlan,
  ids: number[],
  offset: number,
): Promise<(at: number) => boolean> {
  if (!snapshot || !facts || column.kind !== 'labels' || !column.probabilities) return () => true
  const [{ sql }, { revision }] = [snapshot.platform.database, snapshot.dataset]
  const stored = await latestFacts<number[]>(sql, { ...facts, valueColumn: 'probabilities' }, revision, ids)
  const asStored = (chances?: number[] | null): string => String(Float32Array.from(chances ?? []))
  return (at) => asStored(stored[at]) === asStored(column.probabilities!(offset + at))
}

async function checkRoom(snapshot: Snapshot | null, columns: ColumnPlan[]): Promise<void> {
  const added = (kind: ChangeColumn['kind']): number =>
    columns.filter(({ column, facts }) => column.kind === kind && !facts).length
  if (added('labels') + ((await snapshot?.sources())?.length ?? 0) > MAX_SOURCES) {
    throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${MAX_SOURCES} label sources.`)
  }
  if (added('attribute') + ((await snapshot?.attributes())?.length ?? 0) > MAX_ATTRIBUTES) {
    throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${MAX_ATTRIBUTES} attributes.`)
  }
  if (snapshot && added('predictions') > 0) await requireRoomForSets(snapshot, added('predictions'))
}

async function unmatchedSubject(snapshot: Snapshot | null, { columns }: Change): Promise<string | undefined> {
  if (!snapshot?.count('SUBJECT')) return undefined
  const keys = [...new Set(columns.find((column) => column.kind === 'subject')?.values)].filter((key) => key !== null)
  const ids = await findUnits(snapshot.platform.database.sql, snapshot.dataset, 'SUBJECT', keys)
  return ids.some(Boolean) ? undefined : keys[0]
}

/** Reads only the rows that the change names. `snapshot` is null for a dataset that does not exist yet. */
export async function planChange(job: RunningJob, snapshot: Snapshot | null, change: Change): Promise<Plan> {
  const { keys, unit } = change
  const stage = 'Comparing with the dataset'
  job.report(stage, 0)
  const columns: ColumnPlan[] = []
  for (const column of change.columns) {
    columns.push({ column, facts: snapshot && (await storedColumn(snapshot, change, column)), writes: [] })
  }
  await checkRoom(snapshot, columns)
  const ids = snapshot?.count(unit)
    ? await findUnits(job.platform.database.sql, snapshot.dataset, unit, keys)
    : new Int32Array(keys.length)
  const plan: Plan = { ids, columns, added: 0, unchanged: 0, conflicts: new FaultList() }
  plan.unmatchedSubject = await unmatchedSubject(snapshot, change)

  for await (const [batch, offset] of inBatches(keys)) {
    job.report(stage, offset / keys.length)
    const batchIds = [...ids.subarray(offset, offset + batch.length)]
    for (const columnPlan of columns) {
      const { column, facts, writes } = columnPlan
      const stored = snapshot ? await storedValues(snapshot, columnPlan, batchIds) : []
      const isAsSure = await sameProbabilities(snapshot, columnPlan, batchIds, offset)
      batch.forEach((key, at) => {
        const [value, old] = [valueAt(column, offset + at), stored[at] ?? null]
        if (value === null) return
        if (value === old && isAsSure(at)) return plan.unchanged++
        // An export is blank where a source has no label. Importing it again must not turn those gaps into answers.
        if (old === null && facts && batchIds[at] && column.kind === 'labels' && column.blanks?.[offset + at]) return
        writes.push(offset + at)
        if (old === null) return plan.added++
        plan.conflicts.add({
          ...change.placeOf(offset + at),
          column: column.header,
          value: column.kind === 'file' ? undefined : inWords(column, value),
          message: `"${key}" already has ${inWords(column, old).slice(0, 200)}`,
        })
      })
    }
  }
  plan.part = await change.part?.(job, snapshot, plan)
  return plan
}
