import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql'
import { Workload } from '../../analysis/workload.ts'
import { Allow } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { summariseZ } from './summarise-z.ts'
import { ZSummaryArgs } from './z-summary.args.ts'
import { ZSummary } from './z-summary.types.ts'

@Resolver(() => DatasetType)
export class ZSummaryResolver {
  @Allow('READ')
  @FieldResolver(() => ZSummary, {
    nullable: true,
    description: 'The median and maximum Z between groups, for each of several attributes, across score sets.',
    complexity: 10 * SCAN_COST,
  })
  async zSummary(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ZSummaryArgs) args: ZSummaryArgs,
  ): Promise<ZSummary> {
    return summariseZ(snapshot, Workload.of(context), args)
  }
}
