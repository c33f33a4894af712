import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Filter } from '../analysis/filter.types.ts'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { JobType } from '../jobs/job.types.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { ColourChoice } from './choice.types.ts'
import { coloursOf } from './colours.ts'
import { ChosenColours } from './colours.types.ts'
import { checkDerivation, labelFromReadingsJob } from './label-from-readings.ts'
import { LabelFromReadingsArgs } from './label.args.ts'

@Resolver(() => DatasetType)
export class ColourResolver {
  @Allow('READ')
  @FieldResolver(() => ChosenColours, {
    nullable: true,
    description: 'Readings after a correction, with their level of control.',
    complexity: SCAN_COST,
  })
  async colours(
    @Root() { snapshot }: DatasetType,
    @Arg('of', () => ColourChoice) choice: ColourChoice,
    @Arg('where', () => Filter, { nullable: true }) where?: Filter | null,
  ): Promise<ChosenColours> {
    return new ChosenColours(snapshot, await coloursOf(snapshot, choice, where, 'of'))
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Makes a label source of readings. The job gives an `importSummary`.',
    complexity: SCAN_COST,
  })
  async labelFromReadings(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => LabelFromReadingsArgs) args: LabelFromReadingsArgs,
  ): Promise<Job> {
    const { name, colours } = await checkDerivation(snapshot, args)
    const title = `${args.dryRun ? 'Preview' : 'Make'} the source ${name} from the readings ${colours.set.name}`
    return jobs.start(labelFromReadingsJob, {
      title,
      viewer,
      dataset: { slug, id },
      input: structuredClone({ ...args }),
    })
  }
}
