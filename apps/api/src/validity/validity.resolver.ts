import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql'
import { Workload } from '../analysis/workload.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { LabelValidity } from './label.types.ts'
import { studyLabels } from './labels.ts'
import { ColourValidity } from './measure.types.ts'
import { studyMeasures } from './measures.ts'
import { ColourValidityArgs, LabelValidityArgs } from './question.ts'

@Resolver(() => DatasetType)
export class ValidityResolver {
  @Allow('READ')
  @FieldResolver(() => ColourValidity, {
    nullable: true,
    description: 'How consistent measures of skin lightness are, and how near a reference.',
    complexity: SCAN_COST,
  })
  async colourValidity(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ColourValidityArgs) args: ColourValidityArgs,
  ): Promise<ColourValidity> {
    return new ColourValidity(await studyMeasures(snapshot, Workload.of(context), args))
  }

  @Allow('READ')
  @FieldResolver(() => LabelValidity, {
    nullable: true,
    description: 'How much a label source says of measured skin lightness.',
    complexity: SCAN_COST,
  })
  async labelValidity(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => LabelValidityArgs) args: LabelValidityArgs,
  ): Promise<LabelValidity> {
    return new LabelValidity(await studyLabels(snapshot, Workload.of(context), args))
  }
}
