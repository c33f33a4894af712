import DataLoader from 'dataloader'
import { GraphQLJSONObject } from 'graphql-scalars'
import { Ctx, Field, Float, Int, ObjectType } from 'type-graphql'
import type { Snapshot } from '../analysis/snapshot.ts'
import { findDatasets, type OpenDataset } from '../datasets/datasets.ts'
import type { Job } from '../generated/prisma/client.ts'
import { JobType } from '../jobs/job.types.ts'
import { PERMISSIONS } from '../platform/auth/permissions.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { type ExperimentDesignInput, TrainingSettings } from './design.args.ts'
import { ExperimentLayout } from './plan.types.ts'
import { resultsOf } from './results.ts'
import { ExperimentResults } from './results.types.ts'
import { type Experiment, outcomesOf, predictionSetName, type RunOutcome } from './stored-experiments.ts'

@ObjectType({ description: 'One model of an experiment. What its trainer chose is null if it was trained elsewhere.' })
class ExperimentRun {
  @Field(() => Int, { description: 'Of the draw.' })
  seed!: number

  @Field(() => String, { description: "The arm's name." })
  arm!: string

  @Field(() => String, { nullable: true, description: 'The name of its prediction set, once it is finished.' })
  predictions!: string | null

  @Field(() => Int, { nullable: true, description: 'The one that was chosen.' })
  batchSize?: number

  @Field(() => Float, { nullable: true, description: 'The one that was chosen.' })
  learningRate?: number

  @Field(() => Int, { nullable: true, description: 'The one that was chosen, counting from 1.' })
  epoch?: number

  @Field(() => Float, { nullable: true, description: 'At that epoch.' })
  validationAccuracy?: number

  @Field(() => String, { nullable: true, description: "The trainer's libraries and device." })
  software?: string
}

const outcomeLoader = (snapshot: Snapshot): DataLoader<number, RunOutcome[]> =>
  snapshot.once('run outcomes', () => new DataLoader((ids: readonly number[]) => outcomesOf(snapshot.platform, ids)))

@ObjectType('Experiment', { description: 'Models trained on each group, on all, and on merged groups.' })
export class ExperimentType extends ExperimentLayout {
  constructor(
    private readonly dataset: OpenDataset,
    private readonly stored: Experiment,
  ) {
    super(stored.layout)
    const { name, design, training, recordedBy, recordedAt } = stored
    Object.assign(this, { name, training, recordedBy, recordedAt, runCount: design.seeds * this.arms.length })
  }

  @Field(() => String, { description: 'Unique in its dataset.' })
  name!: string

  @Field(() => GraphQLJSONObject, { description: 'Its `ExperimentDesignInput`, to run again under other labels.' })
  async design(@Ctx() { platform, viewer }: SignedInContext): Promise<ExperimentDesignInput> {
    const { design, layout } = this.stored
    const [, ...ids] = layout.datasetIds
    if (!design.others.some(({ where }) => where)) return design
    // A filter may name images and subjects, which are their own dataset's to show.
    const datasets = await findDatasets(platform, viewer, { id: { in: ids } }, ids.length)
    const isOpen = (at: number): boolean =>
      datasets.some(({ id, role }) => id === ids[at] && PERMISSIONS[role].includes('READ'))
    return { ...design, others: design.others.map((other, at) => (isOpen(at) ? other : { ...other, where: null })) }
  }

  @Field(() => TrainingSettings, { description: 'What its manifest asks of the trainer.' })
  training!: TrainingSettings

  @Field(() => String, { description: 'Who started it.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When its splits were drawn.' })
  recordedAt!: Date

  @Field(() => Int, { description: 'Seeds times arms.' })
  runCount!: number

  @Field(() => Int, { description: 'Those that have their predictions.' })
  async finishedRuns(): Promise<number> {
    return (await this.outcomes()).filter(({ finishedAt }) => finishedAt).length
  }

  @Field(() => [ExperimentRun], { description: 'By seed, then by arm.' })
  async runs(): Promise<ExperimentRun[]> {
    return (await this.outcomes()).map((run) => ({
      ...{ ...run.details, seed: run.seed, arm: this.arms[run.arm]!.name },
      predictions: run.finishedAt && predictionSetName(this.stored, run),
    }))
  }

  @Field(() => ExperimentResults, { nullable: true, description: 'Null until all arms of one seed are finished.' })
  async results(): Promise<ExperimentResults | null> {
    return resultsOf(this.stored, await this.outcomes())
  }

  @Field(() => JobType, { nullable: true, description: 'The latest that trained it here. Only curators get it.' })
  async job(): Promise<Job | null> {
    const [{ jobId: id }, { role, snapshot }] = [this.stored, this.dataset]
    return id && PERMISSIONS[role].includes('CURATE')
      ? snapshot.platform.prisma.job.findUnique({ where: { id } })
      : null
  }

  private outcomes(): Promise<RunOutcome[]> {
    return outcomeLoader(this.dataset.snapshot).load(this.stored.id)
  }
}
