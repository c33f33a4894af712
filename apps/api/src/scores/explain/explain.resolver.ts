import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql'
import { Workload } from '../../analysis/workload.ts'
import { Allow } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { ExplainArgs } from './explain.args.ts'
import { ScoreExplanation } from './explanation.types.ts'
import { fitModel } from './fit.ts'
import { scoreModel } from './score-model.ts'

@Resolver(() => DatasetType)
export class ScoreExplanationResolver {
  @Allow('READ')
  @FieldResolver(() => ScoreExplanation, {
    nullable: true,
    description: "Which attributes, labels and lightness go with subjects' mean mated scores.",
    complexity: 10 * SCAN_COST,
  })
  async explainScores(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ExplainArgs) args: ExplainArgs,
  ): Promise<ScoreExplanation> {
    const model = await scoreModel(snapshot, Workload.of(context), args)
    return new ScoreExplanation(model, await fitModel(model))
  }
}
