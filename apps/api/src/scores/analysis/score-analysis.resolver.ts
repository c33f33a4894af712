import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql'
import { Workload } from '../../analysis/workload.ts'
import { Allow } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { GroupedScores } from './grouped-scores.ts'
import { ScoreArgs } from './question.ts'
import { ScoreAnalysis } from './score-analysis.types.ts'

@Resolver(() => DatasetType)
export class ScoreAnalysisResolver {
  @Allow('READ')
  @FieldResolver(() => ScoreAnalysis, {
    nullable: true,
    description: "A biometric matcher's results, overall and by group.",
    complexity: SCAN_COST,
  })
  async scoreAnalysis(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ScoreArgs) args: ScoreArgs,
  ): Promise<ScoreAnalysis> {
    return new ScoreAnalysis(await GroupedScores.ask(snapshot, Workload.of(context), args))
  }
}
