import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql'
import { resolveResampling } from '../../analysis/resampling.ts'
import { Workload } from '../../analysis/workload.ts'
import { Allow } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import type { Context } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { readEyeStudy } from './eye-study.ts'
import { InfluenceArgs } from './influence.args.ts'
import { IrisInfluences } from './influence.types.ts'

@Resolver(() => DatasetType)
export class IrisInfluenceResolver {
  @Allow('READ')
  @FieldResolver(() => IrisInfluences, {
    nullable: true,
    description: 'How illumination, glasses, camera and side shift the colour of its irises.',
    complexity: 10 * SCAN_COST,
  })
  async irisInfluences(
    @Ctx() context: Context,
    @Root() { snapshot }: DatasetType,
    @Args(() => InfluenceArgs) args: InfluenceArgs,
  ): Promise<IrisInfluences> {
    const setting = { workload: Workload.of(context), resampling: resolveResampling(args.resampling) }
    return new IrisInfluences(await readEyeStudy(snapshot, args), setting)
  }
}
