import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { importTarget } from '../imports/import-target.ts'
import { startImport } from '../imports/start-import.ts'
import { JobType } from '../jobs/job.types.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { ImportPredictionsArgs, setOf } from './import-predictions.args.ts'
import { importPredictionsJob } from './import-predictions.ts'
import { PredictionSetType } from './prediction-set.types.ts'
import { predictionSetsOf } from './prediction-sets.ts'

@Resolver(() => DatasetType)
export class PredictionResolver {
  @Allow('READ')
  @FieldResolver(() => [PredictionSetType], { description: 'Its prediction sets, oldest first.' })
  async predictionSets(@Root() { snapshot }: DatasetType): Promise<PredictionSetType[]> {
    return (await predictionSetsOf(snapshot)).map((set) => new PredictionSetType(snapshot, set))
  }

  @Allow('READ')
  @FieldResolver(() => PredictionSetType, { nullable: true, description: 'One prediction set.' })
  async predictionSet(
    @Root() dataset: DatasetType,
    @Arg('name', () => String) name: string,
  ): Promise<PredictionSetType | undefined> {
    return (await this.predictionSets(dataset)).find((set) => set.name === name)
  }

  // The dataset may not exist yet, so `importTarget` checks the permission.
  @Allow('signed-in')
  @Mutation(() => JobType, { description: "Imports a model's scores or classes, with the truth. Needs CURATE." })
  async importPredictions(
    @Ctx() context: SignedInContext,
    @Args(() => ImportPredictionsArgs) args: ImportPredictionsArgs,
  ): Promise<Job> {
    await importTarget(context.platform, context.viewer, args.dataset)
    // A wrong argument is refused now, by name, and not later by the job.
    setOf(args)
    return startImport(context, importPredictionsJob, 'predictions', args)
  }
}
