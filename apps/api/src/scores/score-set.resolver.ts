import { Arg, FieldResolver, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { ScoreSetType } from './score-set.types.ts'
import { findScoreSet, scoreSetsOf } from './score-sets.ts'

@Resolver(() => DatasetType)
export class ScoreSetResolver {
  @Allow('READ')
  @FieldResolver(() => [ScoreSetType], { description: 'Its score sets, oldest first.' })
  async scoreSets(@Root() { snapshot }: DatasetType): Promise<ScoreSetType[]> {
    return (await scoreSetsOf(snapshot)).map((set) => new ScoreSetType(snapshot, set))
  }

  @Allow('READ')
  @FieldResolver(() => ScoreSetType, { nullable: true, description: 'One score set.' })
  async scoreSet(
    @Root() { snapshot }: DatasetType,
    @Arg('name', () => String) name: string,
  ): Promise<ScoreSetType | undefined> {
    const set = await findScoreSet(snapshot, name)
    return set && new ScoreSetType(snapshot, set)
  }
}
