import { Snapshot } from '../analysis/snapshot.ts'
import { createDataset, type OpenDataset } from '../datasets/datasets.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { asWriter } from '../revisions/draft.ts'
import type { Change, ChangeOptions } from './change.ts'
import type { ImportSummary } from './import-summary.ts'
import { importTarget } from './import-target.ts'
import { type Plan, planChange } from './plan-change.ts'
import { stageChange } from './stage-change.ts'
import { counted } from '../platform/wording.ts'

export function noKeyMatched(snapshot: Snapshot | null, unit: Unit, example: string | undefined): string[] {
  if (example === undefined || !snapshot?.count(unit)) return []
  const units = counted(snapshot.count(unit), unit.toLowerCase())
  return [`No key matched any of the dataset's ${units}. Check that keys like "${example}" are the right ones.`]
}

function summarise(snapshot: Snapshot | null, change: Change, plan: Plan, options: ChangeOptions): ImportSummary {
  if (!options.replace) {
    const differing = counted(plan.conflicts.count, 'value')
    const message = `${differing} would replace what is stored, so nothing was stored. If that is meant, import again, replacing stored values (--replace, or \`replace\` in the API).`
    plan.conflicts.throwIfAny('CONFLICT', message)
  }
  const keysMatched = plan.ids.reduce((sum, id) => sum + Math.sign(id), 0)
  const keysCreated = change.keys.length - keysMatched
  const warnings = [...(change.warnings ?? []), ...(plan.part?.summary.warnings ?? [])]
  if (keysMatched === 0) warnings.push(...noKeyMatched(snapshot, change.unit, change.keys[0]))
  warnings.push(...noKeyMatched(snapshot, 'SUBJECT', plan.unmatchedSubject))
  return {
    dryRun: options.dryRun,
    rows: change.rows,
    keysMatched,
    keysCreated,
    valuesAdded: plan.added,
    valuesReplaced: plan.conflicts.count,
    valuesUnchanged: plan.unchanged,
    changed: keysCreated + plan.added + plan.conflicts.count > 0,
    sources: change.columns.flatMap((column) => (column.kind === 'labels' ? column.source.name : [])),
    panel: plan.part?.summary.panel,
    ...change.summary,
    warnings,
  }
}

/** Creates the job's dataset, and lists the job there. */
export async function createJobDataset(
  { platform, viewer, datasetSlug, id }: RunningJob,
  details: { name?: string; description?: string; synthetic?: boolean } = {},
): Promise<OpenDataset> {
  const dataset = await platform.database.withLock(
    `slug ${datasetSlug}`,
    // Two imports into one new dataset may get here together.
    async () =>
      (await importTarget(platform, viewer, datasetSlug)) ??
      createDataset(platform, viewer, { ...details, slug: datasetSlug }),
  )
  await platform.prisma.job.update({ where: { id }, data: { datasetId: dataset.id } })
  return dataset
}

/** Stores a change as one revision of the job's dataset: all of it or nothing, and nothing if it is already there. */
export async function applyChange(job: RunningJob, change: Change, options: ChangeOptions): Promise<ImportSummary> {
  const { platform, viewer } = job
  const target = await importTarget(platform, viewer, job.datasetSlug)
  if (options.dryRun || !target) {
    const snapshot = target?.snapshot ?? null
    const summary = summarise(snapshot, change, await planChange(job, snapshot, change), options)
    if (options.dryRun) return summary
  }
  const { id } = target ?? (await createJobDataset(job))

  job.report('Waiting for another import')
  return asWriter(platform, id, async (dataset, openDraft) => {
    const snapshot = new Snapshot(platform, dataset)
    await change.check?.(snapshot)
    const plan = await planChange(job, snapshot, change)
    const summary = summarise(snapshot, change, plan, options)
    if (!summary.changed) {
      if (change.alongside) await platform.prisma.$transaction(change.alongside)
      return summary
    }

    const draft = await openDraft()
    await stageChange(job, draft, change, plan)
    job.report('Publishing')
    const counts = [
      counted(summary.keysCreated, `new ${change.unit.toLowerCase()}`),
      `${counted(summary.valuesAdded, 'value')} added`,
      `${summary.valuesReplaced.toLocaleString('en')} replaced`,
    ]
    const note = {
      summary: `${change.title}: ${counts.join(', ')}`,
      author: viewer.name,
      fileName: change.file?.name,
      fileHash: change.file?.hash,
    }
    await draft.publish(note, change.alongside)
    return summary
  })
}
