import { createHash } from 'node:crypto'
import type { Prisma } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { counted } from '../platform/wording.ts'
import { predictionSetsOf, requireRoomForSets } from '../predictions/prediction-sets.ts'
import type { Plan } from './plan.ts'
import { type Experiment, experimentsOf, predictionSetName, type Run } from './stored-experiments.ts'

const MAX_EXPERIMENTS = 100
const RUNS_A_BATCH = 20

type Request = Pick<Experiment, 'datasetId' | 'name' | 'design' | 'training'>
type NewRun = Omit<Run, 'finishedAt'>

/** Only the images that some run uses are kept, and numbered anew. */
function rowsOf({ images, splits }: Plan): {
  images: Omit<Prisma.ExperimentImageCreateManyInput, 'experimentId'>[]
  runs: NewRun[]
} {
  const numberOf = new Map<number, number>()
  const numbered = (some: number[]): number[] =>
    some.map((at) => numberOf.get(at) ?? numberOf.set(at, numberOf.size).size - 1)
  const runs = splits!.flatMap(({ seed, test, arms }) =>
    arms.map(({ train, validation }, arm) => ({
      ...{ seed, arm },
      ...{ train: numbered(train), validation: numbered(validation), test: numbered(test) },
    })),
  )
  const used = [...numberOf].map(([at, number]) => {
    const { imageId, hash, group, positive } = images[at]!
    return { number, imageId, hash, group, positive }
  })
  return { images: used, runs }
}

async function requireFreeSets({ snapshots, layout }: Plan, name: string, runs: NewRun[]): Promise<void> {
  const wanted = new Set(runs.map((run) => predictionSetName({ name, layout }, run)))
  for (const snapshot of snapshots) {
    await requireRoomForSets(snapshot, runs.length)
    const taken = (await predictionSetsOf(snapshot)).find((set) => wanted.has(set.name))
    if (!taken) continue
    const message = `${snapshot.dataset.slug} already has the prediction set "${taken.name}". Choose another name.`
    throw new Refusal('CONFLICT', message, { field: 'name' })
  }
}

/**
 * Stores a plan that fits. The same plan under the same name is the same experiment. One that has finished no run, as
 * after a misspelt model, gives its name up.
 */
export function createExperiment(
  { platform, viewer }: SignedInContext,
  plan: Plan,
  request: Request,
): Promise<Experiment> {
  const { datasetId, name, training } = request
  const { images, runs } = rowsOf(plan)
  const hash = createHash('sha256')
    .update(JSON.stringify([plan.layout.arms, images, runs, training]))
    .digest('hex')
  return platform.database.withLock(`experiments ${datasetId}`, async () => {
    const all = await experimentsOf(platform, datasetId)
    const old = all.find((experiment) => experiment.name === name)
    if (old?.hash === hash) return old
    const begun = old && { experimentId: old.id, finishedAt: { not: null } }
    if (begun && (await platform.prisma.experimentRun.count({ where: begun })) > 0) {
      const message = `The experiment "${name}" has other settings, or its images have changed since. Choose another name.`
      throw new Refusal('CONFLICT', message, { field: 'name' })
    }
    if (!old && all.length >= MAX_EXPERIMENTS) {
      throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${counted(MAX_EXPERIMENTS, 'experiment')}.`)
    }
    await requireFreeSets(plan, name, runs)
    return platform.prisma.$transaction(async (transaction) => {
      if (old) await transaction.experiment.delete({ where: { id: old.id } })
      if (old?.jobId) await transaction.job.updateMany({ where: { id: old.jobId }, data: { cancelRequested: true } })
      const data = JSON.parse(JSON.stringify({ ...request, layout: plan.layout, hash, recordedBy: viewer.name }))
      const experiment = await transaction.experiment.create({ data })
      const own = <Row>(rows: Row[]): (Row & { experimentId: number })[] =>
        rows.map((row) => ({ ...row, experimentId: experiment.id }))
      for await (const [batch] of inBatches(images)) await transaction.experimentImage.createMany({ data: own(batch) })
      for await (const [batch] of inBatches(runs, RUNS_A_BATCH)) {
        await transaction.experimentRun.createMany({ data: own(batch) })
      }
      return experiment as unknown as Experiment
    })
  })
}
