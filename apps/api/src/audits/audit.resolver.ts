import { Arg, Args, Ctx, FieldResolver, Float, Resolver, Root } from 'type-graphql'
import { Workload } from '../analysis/workload.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { Audit } from './audit.types.ts'
import { GroupedAudit } from './grouped-audit.ts'
import { AuditArgs } from './question.ts'
import { TwoModels } from './two-models.ts'
import { ModelComparison } from './two-models.types.ts'

@Resolver(() => DatasetType)
export class AuditResolver {
  @Allow('READ')
  @FieldResolver(() => Audit, {
    nullable: true,
    description: "A classifier's results by group.",
    complexity: SCAN_COST,
  })
  async audit(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => AuditArgs) args: AuditArgs,
  ): Promise<Audit> {
    return new Audit(await GroupedAudit.ask(snapshot, Workload.of(context), args))
  }
}

@Resolver(() => Audit)
export class ModelComparisonResolver {
  @FieldResolver(() => ModelComparison, {
    nullable: true,
    description: 'This model beside another, on the images that both predict.',
    complexity: SCAN_COST,
  })
  async versus(
    @Root() { audit }: Audit,
    @Arg('predictions', () => String, { description: 'The name of the other prediction set.' }) predictions: string,
    @Arg('threshold', () => Float, { nullable: true, description: "The other model's; by default the audit's." })
    threshold?: number | null,
  ): Promise<ModelComparison> {
    return new ModelComparison(await TwoModels.of(audit, predictions, threshold))
  }
}
