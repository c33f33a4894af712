import { createHash } from 'node:crypto'
import type { Prisma } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { counted } from '../platform/wording.ts'
import { predictionSetsOf, requireRoomForSets } from '../predictions/prediction-sets.ts'
import type { Plan } from './plan.ts'
import { type Experiment, experimentsOf, predictionSetName, type Run } from './stored-experiments.ts'
import { trainExperimentJob } from './train-experiment.ts'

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

/** Two experiments of one name that pool a dataset would write into the same prediction sets there. */
async function requireNoNamesake({ platform }: SignedInContext, plan: Plan, request: Request): Promise<void> {
  const where = { name: request.name, datasetId: { not: request.datasetId } }
  const namesakes = (await platform.prisma.experiment.findMany({ where })) as unknown as Experiment[]
  const shared = plan.snapshots.find(({ dataset }) =>
    namesakes.some(({ layout }) => layout.datasetIds.includes(dataset.id)),
  )
  if (!shared) return
  const message = `Another experiment "${request.name}" stores its predictions in ${shared.dataset.slug}. Choose another name.`
  throw new Refusal('CONFLICT', message, { field: 'name' })
}

/** Its training here failed or was cancelled before any run was finished, as after a misspelt model. */
async function cameToNothing({ platform, jobs }: SignedInContext, experiment: Experiment): Promise<boolean> {
  const { id, jobId, datasetId, name } = experiment
  if (!jobId || (await jobs.underWay(trainExperimentJob, datasetId, { name }))) return false
  return !(await platform.prisma.experimentRun.count({ where: { experimentId: id, finishedAt: { not: null } } }))
}

/**
 * Stores a plan that fits. The same plan under the same name is the same experiment. One that came to nothing gives its
 * name up.
 */
export function createExperiment(context: SignedInContext, plan: Plan, request: Request): Promise<Experiment> {
  const { platform, viewer } = context
  const { datasetId, name, training } = request
  const { images, runs } = rowsOf(plan)
  const hash = createHash('sha256')
    .update(JSON.stringify([plan.layout.arms, images, runs, training]))
    .digest('hex')
  return platform.database.withLock(`experiments ${datasetId}`, async () => {
    const all = await experimentsOf(platform, datasetId)
    const old = all.find((experiment) => experiment.name === name)
    if (old?.hash === hash) return old
    if (old && !(await cameToNothing(context, old))) {
      const message = `The experiment "${name}" has other settings, or its images have changed since. Choose another name.`
      throw new Refusal('CONFLICT', message, { field: 'name' })
    }
    if (!old && all.length >= MAX_EXPERIMENTS) {
      throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${counted(MAX_EXPERIMENTS, 'experiment')}.`)
    }
    await requireNoNamesake(context, plan, request)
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
