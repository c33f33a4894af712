import type { RunFigures } from '@tonemark/core'
import { choices } from '../analysis/snapshot.ts'
import { findDatasets, type OpenDataset } from '../datasets/datasets.ts'
import type { Experiment as Row, ExperimentRun } from '../generated/prisma/client.ts'
import { type Permission, requirePermission } from '../platform/auth/permissions.ts'
import type { Viewer } from '../platform/auth/viewer.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import type { TrainerResult } from '../trainer/protocol.ts'
import { type Candidate, manifestKey } from './candidates.ts'
import type { ExperimentDesignInput, TrainingSettings } from './design.args.ts'
import type { Layout } from './plan.ts'

export interface Experiment extends Omit<Row, 'design' | 'training' | 'layout'> {
  design: ExperimentDesignInput
  training: TrainingSettings
  layout: Layout
}

export type Run = Pick<ExperimentRun, 'seed' | 'arm' | 'train' | 'validation' | 'test' | 'finishedAt'>

export interface RunOutcome extends Pick<Run, 'seed' | 'arm' | 'finishedAt'> {
  figures: RunFigures | null
  details: TrainerResult['details'] | null
}

export interface DrawnImage extends Omit<Candidate, 'imageId' | 'ties'> {
  datasetId: number
  /** In its own dataset. */
  ownKey: string
}

/** An experiment with all that training it, or taking its predictions, needs. */
export interface Draw {
  experiment: Experiment
  datasets: OpenDataset[]
  /** In the order of their numbers. The lists of `runs` hold places in this one. */
  images: DrawnImage[]
  /** By seed, then by arm. */
  runs: Run[]
}

const IN_ORDER = [{ seed: 'asc' as const }, { arm: 'asc' as const }]

/** The latest first. */
export const experimentsOf = async ({ prisma }: Platform, datasetId: number): Promise<Experiment[]> =>
  (await prisma.experiment.findMany({ where: { datasetId }, orderBy: { id: 'desc' } })) as unknown as Experiment[]

export async function openExperiment(platform: Platform, datasetId: number, name: string): Promise<Experiment> {
  const all = await experimentsOf(platform, datasetId)
  const found = all.find((experiment) => experiment.name === name)
  if (found) return found
  throw new Refusal('NOT_FOUND', `The dataset has no experiment "${name}". ${choices(all)}`, { field: 'name' })
}

export async function outcomesOf({ prisma }: Platform, experimentIds: readonly number[]): Promise<RunOutcome[][]> {
  const rows = await prisma.experimentRun.findMany({
    where: { experimentId: { in: [...experimentIds] } },
    omit: { train: true, validation: true, test: true },
    orderBy: IN_ORDER,
  })
  return experimentIds.map((id) => rows.filter(({ experimentId }) => experimentId === id) as RunOutcome[])
}

export const predictionSetName = (
  { name, layout }: Pick<Experiment, 'name' | 'layout'>,
  { seed, arm }: Pick<Run, 'seed' | 'arm'>,
): string => `${name}, ${layout.arms[arm]!.name}, seed ${seed}`

/** The viewer needs the permission in every dataset that it draws from. */
export async function openDraw(
  platform: Platform,
  viewer: Viewer,
  experiment: Experiment,
  permission: Permission,
): Promise<Draw> {
  const { datasetIds } = experiment.layout
  const datasets = await findDatasets(platform, viewer, { id: { in: datasetIds } }, datasetIds.length)
  if (datasets.length < datasetIds.length) {
    throw new Refusal('FORBIDDEN', 'The experiment draws from a dataset that you have no role in, or that is deleted.')
  }
  for (const { role } of datasets) requirePermission(role, permission)
  const where = { experimentId: experiment.id }
  const stored = await platform.prisma.experimentRun.findMany({ where, orderBy: IN_ORDER })
  const rows = await platform.database.sql<DrawnImage & { number: number }>(
    `SELECT e.number, i."datasetId", i.key AS "ownKey", e.hash, e."group", e.positive
     FROM "ExperimentImage" e JOIN "Image" i ON i.id = e."imageId" WHERE e."experimentId" = $1 ORDER BY e.number`,
    [experiment.id],
  )
  // An erasure leaves gaps among the numbers.
  const placeOf = new Map(rows.map(({ number }, place) => [number, place]))
  const placed = (numbers: number[]): number[] =>
    numbers.map((number) => {
      if (placeOf.has(number)) return placeOf.get(number)!
      throw new Refusal('CONFLICT', 'Some of its images have been removed, so the experiment cannot go on.')
    })
  const runs = stored.map((run) => ({
    ...run,
    train: placed(run.train),
    validation: placed(run.validation),
    test: placed(run.test),
  }))
  const slugOf = new Map(datasets.map(({ id, slug }) => [id, id === experiment.datasetId ? null : slug]))
  const images = rows.map((row) => ({ ...row, key: manifestKey(row.ownKey, slugOf.get(row.datasetId)!) }))
  return { experiment, datasets, images, runs }
}
