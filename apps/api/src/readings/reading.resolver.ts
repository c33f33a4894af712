import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { OpenDataset } from '../datasets/datasets.ts'
import { ImportSummary } from '../imports/import-summary.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { EnterReadingsArgs } from './enter-readings.args.ts'
import { enterReadings } from './enter-readings.ts'
import { ReadingSetType } from './reading-set.types.ts'
import { readingSetsOf } from './reading-sets.ts'
import { withdrawReading } from './withdraw-readings.ts'

@ArgsType()
class OneReadingArgs {
  @Field(() => String, { description: "The reading set's name." })
  set!: string

  @Field(() => Int, { description: "The reading's `number`." })
  number!: number
}

@Resolver(() => DatasetType)
export class ReadingResolver {
  @Allow('READ')
  @FieldResolver(() => [ReadingSetType], { description: 'Its sets of measured skin colours, oldest first.' })
  async readingSets(@Root() { snapshot }: DatasetType): Promise<ReadingSetType[]> {
    return (await readingSetsOf(snapshot)).map((set) => new ReadingSetType(snapshot, set))
  }

  @Allow('READ')
  @FieldResolver(() => ReadingSetType, { nullable: true, description: 'One reading set.' })
  async readingSet(
    @Root() dataset: DatasetType,
    @Arg('name', () => String) name: string,
  ): Promise<ReadingSetType | undefined> {
    return (await this.readingSets(dataset)).find((set) => set.name === name)
  }

  @Allow('CURATE')
  @Mutation(() => ImportSummary, { description: "Adds to a subject's colorimeter readings. Needs CURATE." })
  enterReadings(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: OpenDataset,
    @Args(() => EnterReadingsArgs) args: EnterReadingsArgs,
  ): Promise<ImportSummary> {
    return enterReadings(context, dataset, args)
  }

  @Allow('CURATE')
  @Mutation(() => Boolean, {
    description:
      'Takes a mistaken reading out of every result, but not out of history. False if it was out already. Needs CURATE.',
  })
  withdrawReading(
    @Ctx() context: SignedInContext,
    @DatasetArg() { id }: OpenDataset,
    @Args(() => OneReadingArgs) { set, number }: OneReadingArgs,
  ): Promise<boolean> {
    return withdrawReading(context, id, { set, number, withdrawn: true })
  }

  @Allow('CURATE')
  @Mutation(() => Boolean, { description: 'Undoes `withdrawReading`. False if the reading stands. Needs CURATE.' })
  restoreReading(
    @Ctx() context: SignedInContext,
    @DatasetArg() { id }: OpenDataset,
    @Args(() => OneReadingArgs) { set, number }: OneReadingArgs,
  ): Promise<boolean> {
    return withdrawReading(context, id, { set, number, withdrawn: false })
  }
}
