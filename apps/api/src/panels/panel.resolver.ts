import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Context } from '../platform/graphql/context.ts'
import { validate } from '../platform/validate.ts'
import { provenanceRule } from '../sources/provenance.ts'
import { PanelProvenanceInput } from './panel-provenance.types.ts'
import { PanelType } from './panel.types.ts'
import { openPanel, panelsOf } from './panels.ts'

@Resolver(() => DatasetType)
export class PanelResolver {
  @Allow('READ')
  @FieldResolver(() => [PanelType], { description: 'Its panels, oldest first.' })
  async panels(@Root() { snapshot }: DatasetType): Promise<PanelType[]> {
    return (await panelsOf(snapshot)).map((panel) => new PanelType(snapshot, panel))
  }

  @Allow('READ')
  @FieldResolver(() => PanelType, { nullable: true, description: 'One panel.' })
  async panel(@Root() dataset: DatasetType, @Arg('name', () => String) name: string): Promise<PanelType | undefined> {
    return (await this.panels(dataset)).find((panel) => panel.name === name)
  }

  @Allow('CURATE')
  @Mutation(() => PanelType, {
    description:
      "Completes or corrects a panel's provenance, and so its raters'. Sources that were published keep theirs.",
  })
  async describePanel(
    @Ctx() { platform }: Context,
    @DatasetArg() { snapshot }: DatasetType,
    @Arg('panel', () => String, { description: "The panel's name." }) name: string,
    @Arg('provenance', () => PanelProvenanceInput) provenance: PanelProvenanceInput,
  ): Promise<PanelType> {
    const panel = await openPanel(snapshot, name)
    const data = validate(provenanceRule.omit({ raters: true, disputes: true }), provenance, 'provenance')
    const described = await platform.prisma.panel.update({ where: { id: panel.id }, data })
    return new PanelType(snapshot, { ...panel, ...described })
  }
}
