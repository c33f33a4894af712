import { Args, FieldResolver, Resolver, Root } from 'type-graphql'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { OperatingPointType } from '../analysis/operating-point.types.ts'
import { ScoreSensitivityArgs, ScoreStudy } from './score-study.ts'
import { ScoreLabelSensitivity } from './sensitivity.types.ts'

@Resolver(() => OperatingPointType)
export class ScoreSensitivityResolver {
  @FieldResolver(() => ScoreLabelSensitivity, {
    nullable: true,
    description:
      'Whether the gap in a rate survives the labels. The analysis must be by a label source, alone or crossed.',
    complexity: SCAN_COST,
  })
  async labelSensitivity(
    @Root() { point }: OperatingPointType,
    @Args(() => ScoreSensitivityArgs) args: ScoreSensitivityArgs,
  ): Promise<ScoreLabelSensitivity> {
    return new ScoreLabelSensitivity(await ScoreStudy.open(point, args))
  }
}
