import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Workload } from '../analysis/workload.ts'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { openDataset } from '../datasets/datasets.ts'
import type { Job } from '../generated/prisma/client.ts'
import { startImport } from '../imports/start-import.ts'
import { JobType } from '../jobs/job.types.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { nameRule, validate } from '../platform/validate.ts'
import { requireTrainer } from '../trainer/trainer-command.ts'
import { createExperiment } from './create-experiment.ts'
import { ExperimentDesignInput, trainingRule, TrainingSettings } from './design.args.ts'
import { ExperimentType } from './experiment.types.ts'
import { ImportRunsArgs, importRunsJob } from './import-runs.ts'
import { planExperiment } from './plan.ts'
import { ExperimentPlan } from './plan.types.ts'
import { experimentsOf, openExperiment } from './stored-experiments.ts'
import { startTraining } from './train-experiment.ts'

/** It begins the names of prediction sets. */
const experimentNameRule = nameRule.max(80, 'must have at most 80 characters')

@ArgsType()
class StartExperimentArgs {
  @Field(() => String, { description: 'The same name, settings and images continue the experiment that has them.' })
  name!: string

  @Field(() => ExperimentDesignInput, { description: 'What to draw.' })
  design!: ExperimentDesignInput

  @Field(() => TrainingSettings, { defaultValue: {}, description: 'How to train.' })
  training!: TrainingSettings

  @Field(() => Boolean, { defaultValue: false, description: 'Only draw and store it, to export its manifest.' })
  elsewhere!: boolean
}

@Resolver(() => DatasetType)
export class ExperimentResolver {
  @Allow('READ')
  @FieldResolver(() => ExperimentPlan, {
    description: 'Whether a granularity experiment fits, and its splits.',
    complexity: 10 * SCAN_COST,
  })
  async experimentPlan(
    @Ctx() context: SignedInContext,
    @Root() { snapshot }: DatasetType,
    @Arg('design', () => ExperimentDesignInput) design: ExperimentDesignInput,
    @Arg('needsPhotos', () => Boolean, { defaultValue: false, description: 'Never draw an image without a photo.' })
    needsPhotos: boolean,
  ): Promise<ExperimentPlan> {
    const request = { design, needsPhotos, permission: 'READ' as const }
    return new ExperimentPlan(await planExperiment(context, Workload.of(context), snapshot, request))
  }

  @Allow('READ')
  @FieldResolver(() => [ExperimentType], { description: 'Its experiments, the latest first.', complexity: SCAN_COST })
  async experiments(@Root() dataset: DatasetType): Promise<ExperimentType[]> {
    return (await experimentsOf(dataset.snapshot.platform, dataset.id)).map((one) => new ExperimentType(dataset, one))
  }

  @Allow('READ')
  @FieldResolver(() => ExperimentType, { nullable: true, description: 'One experiment.', complexity: SCAN_COST })
  async experiment(@Root() dataset: DatasetType, @Arg('name', () => String) name: string): Promise<ExperimentType> {
    return new ExperimentType(dataset, await openExperiment(dataset.snapshot.platform, dataset.id, name))
  }

  @Allow('CURATE')
  @Mutation(() => ExperimentType, {
    description: 'Draws a granularity experiment, and starts the job that trains it. Other datasets need CURATE too.',
    complexity: 10 * SCAN_COST,
  })
  async startExperiment(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Args(() => StartExperimentArgs) { design, elsewhere, ...args }: StartExperimentArgs,
  ): Promise<ExperimentType> {
    const name = validate(experimentNameRule, args.name, 'name')
    const training = validate(trainingRule, args.training, 'training')
    const request = { design, needsPhotos: !elsewhere, permission: 'CURATE' as const }
    const plan = await planExperiment(context, Workload.of(context), dataset.snapshot, request)
    if (plan.problem) throw new Refusal('BAD_INPUT', plan.problem, { field: 'design' })
    if (!elsewhere) requireTrainer(context.platform.config)
    const experiment = await createExperiment(context, plan, { datasetId: dataset.id, name, design, training })
    const jobId = elsewhere ? experiment.jobId : (await startTraining(context, experiment)).id
    return new ExperimentType(dataset, { ...experiment, jobId })
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Trains the runs that an experiment still lacks.',
    complexity: 10 * SCAN_COST,
  })
  async resumeExperiment(
    @Ctx() context: SignedInContext,
    @DatasetArg() { id }: DatasetType,
    @Arg('name', () => String) name: string,
  ): Promise<Job> {
    return startTraining(context, await openExperiment(context.platform, id, name))
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Takes runs that were trained elsewhere: a table with the columns seed, arm, key and score.',
  })
  async importExperimentPredictions(
    @Ctx() context: SignedInContext,
    @Args(() => ImportRunsArgs) args: ImportRunsArgs,
  ): Promise<Job> {
    const { id } = await openDataset(context.platform, context.viewer, args.dataset, 'CURATE')
    await openExperiment(context.platform, id, args.name)
    return startImport(context, importRunsJob, `the runs of ${args.name}`, args)
  }
}
