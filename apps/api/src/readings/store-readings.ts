import type { Unit } from '../generated/prisma/enums.ts'
import { applyChange } from '../imports/apply-change.ts'
import type { Change, ChangeOptions } from '../imports/change.ts'
import type { ImportSummary } from '../imports/import-summary.ts'
import { inBatches } from '../platform/database/batches.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { Draft } from '../revisions/draft.ts'
import { UNIT_COLUMN } from '../revisions/facts.ts'
import { findUnits } from '../revisions/units.ts'
import { count } from '../tables/limits.ts'
import { markLabelsOutdated } from './derived-labels.ts'
import type { NewReading, NewReadingSet } from './new-reading.ts'
import { ownerOf, planReadings, type ReadingPlan } from './plan-readings.ts'
import { MEASURES } from './reading-sets.ts'

export interface ReadingChange extends Partial<
  Pick<Change, 'title' | 'file' | 'rows' | 'warnings' | 'check' | 'alongside'>
> {
  set: NewReadingSet
  /** All of images, or all of subjects. No two have the same owner, series and repeat. */
  readings: NewReading[]
  /** Images to link with subjects, by key. By default, those of the readings that name both. */
  links?: Map<string, Pick<NewReading, 'subject' | 'place'>>
}

async function stageReadings(
  job: RunningJob,
  draft: Draft,
  unit: Unit,
  { set, file }: ReadingChange,
  plan: ReadingPlan,
): Promise<void> {
  if (plan.writes.length === 0) return
  const { id: datasetId } = draft.dataset
  const { revision } = draft
  const data = { ...set, datasetId, revision, fileName: file?.name, recordedBy: job.viewer.name }
  const { id: setId } = plan.set ?? (await draft.stage((transaction) => transaction.readingSet.create({ data })))
  markLabelsOutdated(draft, setId)

  const keys = [...new Set(plan.writes.map(({ reading }) => ownerOf(reading)))]
  const ids = await findUnits(job.platform.database.sql, { id: datasetId, revision }, unit, keys)
  await draft.createUnits(unit, keys, ids, (share) => job.report('Creating subjects', share))
  const idOf = new Map(keys.map((key, at) => [key, ids[at]]))

  for await (const [batch, offset] of inBatches(plan.writes)) {
    job.report('Storing readings', offset / plan.writes.length)
    const rows = batch.map(({ reading, number }) => ({
      setId,
      number,
      [UNIT_COLUMN[unit]]: idOf.get(ownerOf(reading)),
      site: reading.site,
      side: reading.side,
      repeat: reading.repeat ?? 1,
      device: reading.device,
      environment: reading.environment,
      time: reading.time == null ? null : new Date(reading.time).toISOString(),
      ...Object.fromEntries(MEASURES.map((name) => [name, reading[name]])),
    }))
    await draft.insert('Reading', rows)
  }
}

function warningsOf({ stayWithdrawn, lookalikes }: ReadingPlan): string[] {
  const withdrawn = `Readings that were withdrawn stay so: ${count(stayWithdrawn)}. They can be restored on the Readings page.`
  const alike = `Readings with the colour of a stored one, but another device, environment or time: ${count(lookalikes)}. They count as new. If they correct the old ones, withdraw those, or import into a new set.`
  return [stayWithdrawn > 0 ? withdrawn : [], lookalikes > 0 ? alike : []].flat()
}

/** Stores readings as one revision of the job's dataset: all or none, and none that it holds already. */
export function storeReadings(job: RunningJob, change: ReadingChange, options: ChangeOptions): Promise<ImportSummary> {
  const { set, readings } = change
  const unit = readings[0]?.image == null ? 'SUBJECT' : 'IMAGE'
  const owners = new Map(readings.map((reading) => [ownerOf(reading), reading]))
  const links = change.links ?? (unit === 'IMAGE' ? owners : undefined)
  const keyed = links ?? owners
  const entries = [...keyed.values()]
  const subjects = entries.map(({ subject }) => subject ?? null)

  return applyChange(
    job,
    {
      title: change.title ?? `Stored readings in ${set.name}`,
      file: change.file,
      rows: change.rows ?? readings.length,
      warnings: change.warnings,
      check: change.check,
      alongside: change.alongside,
      unit: links ? 'IMAGE' : 'SUBJECT',
      keys: [...keyed.keys()],
      columns: links && subjects.some(Boolean) ? [{ kind: 'subject', values: subjects }] : [],
      placeOf: (index) => entries[index]!.place ?? { file: set.name },
      summary: { readings: { name: set.name, count: readings.length } },
      async part(_, snapshot, differences) {
        const plan = await planReadings(job, snapshot, { set, unit, readings }, differences)
        return {
          summary: { warnings: warningsOf(plan) },
          stage: (draft) => stageReadings(job, draft, unit, change, plan),
        }
      },
    },
    options,
  )
}
