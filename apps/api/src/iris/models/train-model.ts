import { COLOUR_SPACES, type SpaceEvaluation, trainingPhotos, voteRulesOf } from '@tonemark/core'
import { IRIS_METHOD_VERSION } from '@tonemark/vision'
import { z } from 'zod'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { runInWorker } from '../../analysis/workload.ts'
import { within } from '../../measuring/drawing.ts'
import { latestSnapshot } from '../../measuring/publish.ts'
import type { JobKind, RunningJob } from '../../platform/jobs/job-kind.ts'
import { nameRule, validate, whole } from '../../platform/validate.ts'
import { MAX_FOLDS, type TrainIrisArgs } from './model.args.ts'
import { addModel, type ModelChoice, requireRoom, type StoredModel } from './stored-models.ts'
import { type Candidates, readTrainingSet, trainingCandidates } from './training-set.ts'

const argumentsRule = z.object({ name: nameRule, folds: whole(2, MAX_FOLDS), sameRange: within(1) })

export async function checkTraining(snapshot: Snapshot, args: TrainIrisArgs): Promise<Candidates & { name: string }> {
  const { name } = validate(argumentsRule, args)
  await requireRoom(snapshot.platform, snapshot.dataset.id)
  return { name, ...(await trainingCandidates(snapshot, args)) }
}

async function train(job: RunningJob, args: TrainIrisArgs): Promise<StoredModel> {
  const snapshot = await latestSnapshot(job)
  const candidates = await checkTraining(snapshot, args)
  const { photos, counts, exclusions, cautions } = await readTrainingSet(job, snapshot, candidates, args)
  const { name, title, description, ordered, categories } = candidates.source.scale
  const { sclera, drawnOnly, sameRange, seed } = args
  const folds = args.evaluation === 'CROSS_VALIDATION' ? args.folds : null
  const rules = voteRulesOf(
    categories.map(({ value }) => value),
    sameRange,
  )

  const evaluations: SpaceEvaluation[] = []
  for (const space of COLOUR_SPACES) {
    job.report(`Testing ${space}`, evaluations.length / COLOUR_SPACES.length)
    const plan = { categories: categories.length, rules, folds, seed }
    evaluations.push(await runInWorker({ name: 'evaluateSpace', args: [photos, space, plan] }))
  }
  job.report('Fitting the model')
  const fit = await runInWorker({
    name: 'fitColourModel',
    args: [trainingPhotos(photos), categories.length, args.space],
  })
  job.report('Storing the model')
  const { id: datasetId, slug: dataset, revision } = snapshot.dataset
  return addModel(job.platform, {
    ...{ datasetId, name: candidates.name, jobId: job.id, fit, evaluations, recordedBy: job.viewer.name },
    scale: { name, title, description, ordered, categories },
    training: {
      ...{ datasetId, dataset, revision, source: candidates.source.name, extractionVersion: IRIS_METHOD_VERSION },
      ...{ sclera, drawnOnly, sameRange, folds, seed, ...counts, exclusions, cautions },
    },
  })
}

export const trainIrisModelJob: JobKind<TrainIrisArgs> = {
  name: 'train-iris-model',
  async run(job, args): Promise<ModelChoice> {
    const stored = await job.platform.prisma.irisModel.findUnique({ where: { jobId: job.id } })
    const { name, version } = stored ?? (await train(job, args))
    return { model: name, version }
  },
}
