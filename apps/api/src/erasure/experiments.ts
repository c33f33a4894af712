import type { Experiment } from '../experiments/stored-experiments.ts'
import { inBatches } from '../platform/database/batches.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import { imageIdsOf, type Target } from './belongings.ts'
import { differ, type Mentions } from './mentions.ts'

/** Its own, and those of other datasets that pool it. */
export const experimentsDrawingFrom = async ({ prisma }: Platform, datasetId: number): Promise<Experiment[]> =>
  (await prisma.experiment.findMany({
    where: { layout: { path: ['datasetIds'], array_contains: [datasetId] } },
  })) as unknown as Experiment[]

/** Only the filter on this dataset, since the same key in another is someone else's. */
function designWithout({ design, layout }: Experiment, datasetId: number, mentions: Mentions): object {
  const [own, ...others] = [design, ...design.others].map((choice, at) =>
    layout.datasetIds[at] === datasetId ? { ...choice, where: mentions.outOfFilters(choice.where) } : choice,
  )
  return { ...own, others }
}

async function trimRuns({ prisma }: Platform, experimentId: number, imageIds: number[]): Promise<void> {
  const erased = new Set<number>()
  for await (const [batch] of inBatches(imageIds)) {
    const rows = await prisma.experimentImage.findMany({ where: { experimentId, imageId: { in: batch } } })
    for (const { number } of rows) erased.add(number)
  }
  if (erased.size === 0) return
  const kept = (numbers: number[]): number[] => numbers.filter((number) => !erased.has(number))
  const select = { experimentId: true, seed: true, arm: true }
  for (const where of await prisma.experimentRun.findMany({ where: { experimentId }, select })) {
    const run = await prisma.experimentRun.findFirst({ where })
    if (!run) continue
    const data = { train: kept(run.train), validation: kept(run.validation), test: kept(run.test) }
    await prisma.experimentRun.updateMany({ where, data })
    await giveWay()
  }
}

/** Takes the images out of every split. It must come before their ExperimentImage rows go, which number them. */
export async function eraseFromExperiments(platform: Platform, target: Target, mentions: Mentions): Promise<void> {
  for (const experiment of await experimentsDrawingFrom(platform, target.datasetId)) {
    const { id } = experiment
    await trimRuns(platform, id, imageIdsOf(target))
    const design = designWithout(experiment, target.datasetId, mentions)
    if (differ(design, experiment.design))
      await platform.prisma.experiment.updateMany({ where: { id }, data: { design } })
  }
}
