import type { Snapshot } from '../analysis/snapshot.ts'
import type { Reading, Unit } from '../generated/prisma/client.ts'
import type { Differences } from '../imports/change.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { UNIT_COLUMN } from '../revisions/facts.ts'
import { findUnits } from '../revisions/units.ts'
import { CONDITIONS, type NewReading, type NewReadingSet, seriesOf } from './new-reading.ts'
import { findReadingSet, lastNumber, MEASURES, type ReadingSet, readingSetsOf } from './reading-sets.ts'

const MAX_READING_SETS = 200
const UNITS_A_BATCH = 250
const VALUES = [...MEASURES, ...CONDITIONS] as const

export type StoredReading = Omit<Reading, 'time'> & { time: number | null }

export interface ReadingWrite {
  reading: NewReading
  number: number
}

export interface ReadingPlan {
  /** Undefined for a new set. */
  set?: ReadingSet
  writes: ReadingWrite[]
  /** Readings that were withdrawn, and have come again unchanged. */
  stayWithdrawn: number
  /** New readings that differ from stored ones only in their conditions. */
  lookalikes: number
}

export const ownerOf = (reading: NewReading): string => (reading.image ?? reading.subject)!

/** The set that the readings join, if the dataset has it. */
export async function setToJoin(snapshot: Snapshot, wanted: NewReadingSet): Promise<ReadingSet | undefined> {
  const set = await findReadingSet(snapshot, wanted.name)
  if (!set && (await readingSetsOf(snapshot)).length >= MAX_READING_SETS) {
    throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${MAX_READING_SETS} reading sets.`)
  }
  if (!set || (set.origin === wanted.origin && set.method === (wanted.method ?? null))) return set
  const imported = set.origin === 'IMAGE' ? 'colours that another tool took from images' : 'colorimeter readings'
  const holds = set.method ? `Tonemark's own measurements (${set.method})` : imported
  throw new Refusal('BAD_INPUT', `The reading set "${set.name}" holds ${holds}. Use another name.`, { field: 'name' })
}

/** The latest row of each reading of these units, withdrawn or not, by the unit's id. */
export async function storedReadings(
  { platform, dataset }: Snapshot,
  setId: number,
  unit: Unit,
  ids: number[],
): Promise<Map<number, StoredReading[]>> {
  const column = UNIT_COLUMN[unit]
  const rows = await platform.prisma.reading.findMany({
    where: { setId, [column]: { in: ids }, revision: { lte: dataset.revision } },
    orderBy: { revision: 'asc' },
  })
  const byUnit = new Map(ids.map((id): [number, StoredReading[]] => [id, []]))
  for (const row of new Map(rows.map((row) => [row.number, row])).values()) {
    byUnit.get(row[column]!)!.push({ ...row, time: row.time?.getTime() ?? null })
  }
  return byUnit
}

function inWords(reading: NewReading | StoredReading, name: (typeof VALUES)[number]): string {
  const value = reading[name]
  if (name === 'l' || name === 'a' || name === 'b') return `${name === 'l' ? 'L' : name}* ${value}`
  if (value == null) return `no ${name}`
  return `${name} ${name === 'time' ? new Date(value).toISOString() : value}`
}

type Either = NewReading | StoredReading

const likeness = ({ repeat, site, side, l, a, b }: Either): string => JSON.stringify([repeat ?? 1, site, side, l, a, b])

/** Pairs one unit's new readings with the stored ones that they repeat or correct. */
function counterparts(
  readings: NewReading[],
  stored: StoredReading[],
  ofImage: boolean,
): (StoredReading | undefined)[] {
  const identity = (reading: Either): string => `${reading.repeat ?? 1} ${seriesOf(reading, ofImage)}`
  const unpaired = new Map(stored.map((old) => [identity(old), old]))
  const pairs = readings.map((reading) => {
    const old = unpaired.get(identity(reading))
    unpaired.delete(identity(reading))
    return old
  })

  // A file that is imported again, now with its device or times named, must not double its readings.
  const alike = new Map([...unpaired.values()].map((old) => [likeness(old), old]))
  return readings.map((reading, at) => {
    const old = alike.get(likeness(reading))
    if (pairs[at] || !old) return pairs[at]
    if (CONDITIONS.some((name) => old[name] != null && (reading[name] ?? old[name]) !== old[name])) return undefined
    alike.delete(likeness(reading))
    return old
  })
}

/** Reads only the rows of the units that are named, and counts the readings into `differences`. */
export async function planReadings(
  job: RunningJob,
  snapshot: Snapshot | null,
  { set: wanted, unit, readings }: { set: NewReadingSet; unit: Unit; readings: NewReading[] },
  differences: Differences,
): Promise<ReadingPlan> {
  const set = snapshot ? await setToJoin(snapshot, wanted) : undefined
  if (!snapshot || !set) {
    differences.added += readings.length
    return { writes: readings.map((reading, at) => ({ reading, number: at + 1 })), stayWithdrawn: 0, lookalikes: 0 }
  }

  const byOwner = new Map<string, NewReading[]>()
  for (const reading of readings) {
    const owner = ownerOf(reading)
    if (!byOwner.get(owner)?.push(reading)) byOwner.set(owner, [reading])
  }
  const plan: ReadingPlan = { set, writes: [], stayWithdrawn: 0, lookalikes: 0 }
  let last = await lastNumber(snapshot, set.id)

  function compare(given: NewReading, old: StoredReading | undefined): void {
    // As a blank cell does elsewhere, a missing value leaves what is stored, unless the colour itself has changed.
    const sameColour = old && old.l === given.l && old.a === given.a && old.b === given.b
    const kept = sameColour ? VALUES.filter((name) => given[name] == null).map((name) => [name, old[name]]) : []
    const reading: NewReading = { ...given, ...Object.fromEntries(kept) }
    const differing = old && VALUES.find((name) => (reading[name] ?? null) !== old[name])
    if (old && !old.lost && (!differing || (old.withdrawn && sameColour))) {
      differences.unchanged++
      if (old.withdrawn) plan.stayWithdrawn++
      return
    }
    plan.writes.push({ reading, number: old?.number ?? ++last })
    if (!old || old.withdrawn) return void differences.added++
    const where = [old.side?.toLowerCase(), old.site].filter(Boolean).join(' ')
    differences.conflicts.add({
      ...(reading.place ?? { file: set!.name }),
      value: inWords(reading, differing!),
      message: `"${ownerOf(reading)}" already has ${inWords(old, differing!)} in repeat ${old.repeat}${where && ` at ${where}`}`,
    })
  }

  for await (const [keys, offset] of inBatches([...byOwner.keys()], UNITS_A_BATCH)) {
    job.report('Comparing readings', offset / byOwner.size)
    const ids = await findUnits(job.platform.database.sql, snapshot.dataset, unit, keys)
    const stored = await storedReadings(snapshot, set.id, unit, [...ids])
    keys.forEach((key, at) => {
      const own = byOwner.get(key)!
      const held = stored.get(ids[at]!)!
      const known = new Set(held.filter(({ withdrawn }) => !withdrawn).map(likeness))
      counterparts(own, held, unit === 'IMAGE').forEach((old, index) => {
        if (!old && known.has(likeness(own[index]!))) plan.lookalikes++
        compare(own[index]!, old)
      })
    })
  }
  return plan
}
