import { Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import { openDataset } from '../../datasets/datasets.ts'
import type { Job } from '../../generated/prisma/client.ts'
import { JobType } from '../../jobs/job.types.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { nameRule, validate } from '../../platform/validate.ts'
import { checkClassification, classifyIrisesJob } from './classify-irises.ts'
import { ClassifyIrisesArgs, CopyModelArgs, ModelArgs, TrainIrisArgs } from './model.args.ts'
import { IrisModelType, TrainedIrisModel } from './model.types.ts'
import { addModel, modelsOf, openModel } from './stored-models.ts'
import { checkTraining, trainIrisModelJob } from './train-model.ts'

@Resolver(() => DatasetType)
export class IrisModelResolver {
  @Allow('READ')
  @FieldResolver(() => [IrisModelType], {
    description: 'Every version of each, the latest first.',
    complexity: SCAN_COST,
  })
  async irisModels(@Root() { snapshot, id }: DatasetType): Promise<IrisModelType[]> {
    return (await modelsOf(snapshot.platform, id)).map((model) => new IrisModelType(model))
  }

  @Allow('READ')
  @FieldResolver(() => IrisModelType, { nullable: true, description: 'One version of one.', complexity: SCAN_COST })
  async irisModel(
    @Root() { snapshot, id }: DatasetType,
    @Args(() => ModelArgs) choice: ModelArgs,
  ): Promise<IrisModelType> {
    return new IrisModelType(await openModel(snapshot.platform, id, choice))
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Trains, tests and stores a classifier of iris colour. The job gives a `trainedIrisModel`.',
    complexity: SCAN_COST,
  })
  async trainIrisModel(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => TrainIrisArgs) args: TrainIrisArgs,
  ): Promise<Job> {
    const { name, source } = await checkTraining(snapshot, args)
    const title = `Train the iris model ${name} on ${source.name}`
    return jobs.start(trainIrisModelJob, { title, viewer, dataset: { slug, id }, input: structuredClone({ ...args }) })
  }

  @Allow('CURATE')
  @Mutation(() => IrisModelType, {
    description: "Brings another dataset's iris model into this one.",
    complexity: SCAN_COST,
  })
  async copyIrisModel(
    @Ctx() { platform, viewer }: SignedInContext,
    @DatasetArg() { id: datasetId }: DatasetType,
    @Args(() => CopyModelArgs) args: CopyModelArgs,
  ): Promise<IrisModelType> {
    const from = await openDataset(platform, viewer, args.from, 'READ')
    const { fit, scale, training, evaluations, name } = await openModel(platform, from.id, args)
    const copy = { fit, scale, training, evaluations, name: validate(nameRule, args.name ?? name, 'name') }
    return new IrisModelType(await addModel(platform, { ...copy, datasetId, jobId: null, recordedBy: viewer.name }))
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description:
      'Makes a label source of the irises, with the shares of their votes. The job gives an `importSummary`.',
    complexity: SCAN_COST,
  })
  async classifyIrises(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => ClassifyIrisesArgs) args: ClassifyIrisesArgs,
  ): Promise<Job> {
    const { name, model } = await checkClassification(snapshot, args)
    const title = `${args.dryRun ? 'Preview' : 'Make'} the source ${name} with the iris model ${model.name}`
    const input = { ...args, version: model.version }
    return jobs.start(classifyIrisesJob, { title, viewer, dataset: { slug, id }, input })
  }
}

@Resolver(() => JobType)
export class IrisModelJobResolver {
  @FieldResolver(() => TrainedIrisModel, {
    nullable: true,
    description: 'Set if it is a `trainIrisModel` that succeeded.',
  })
  trainedIrisModel(@Root() job: Job): TrainedIrisModel | null {
    return job.kind === trainIrisModelJob.name ? (job.result as unknown as TrainedIrisModel | null) : null
  }
}
