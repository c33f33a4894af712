import { Args, FieldResolver, Resolver, Root } from 'type-graphql'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { Audit } from '../audit.types.ts'
import { LabelSensitivity } from './sensitivity.types.ts'
import { LabelStudy, SensitivityArgs } from './study.ts'

@Resolver(() => Audit)
export class SensitivityResolver {
  @FieldResolver(() => LabelSensitivity, {
    nullable: true,
    description: 'Whether a gap survives the labels. The audit must be by a label source, alone or crossed.',
    complexity: SCAN_COST,
  })
  async labelSensitivity(
    @Root() { audit }: Audit,
    @Args(() => SensitivityArgs) args: SensitivityArgs,
  ): Promise<LabelSensitivity> {
    return new LabelSensitivity(await LabelStudy.open(audit, args))
  }
}
