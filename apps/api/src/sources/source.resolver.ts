import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { Refusal } from '../platform/errors.ts'
import type { Context } from '../platform/graphql/context.ts'
import { validate } from '../platform/validate.ts'
import { Method, ProvenanceInput, provenanceRule } from './provenance.ts'
import { SourceType } from './source.types.ts'

@Resolver(() => DatasetType)
export class SourceResolver {
  @Allow('READ')
  @FieldResolver(() => [SourceType], {
    description: 'Its label sources, oldest first. Single raters are listed by their panels.',
  })
  async sources(@Root() { snapshot }: DatasetType): Promise<SourceType[]> {
    return (await snapshot.sources()).map((source) => new SourceType(snapshot, source))
  }

  @Allow('READ')
  @FieldResolver(() => SourceType, { nullable: true, description: 'One label source, or the rater `PANEL/RATER`.' })
  async source(
    @Root() { snapshot }: DatasetType,
    @Arg('name', () => String) name: string,
  ): Promise<SourceType | undefined> {
    const source = await snapshot.findSource(name)
    return source && new SourceType(snapshot, source)
  }

  @Allow('CURATE')
  @Mutation(() => SourceType, {
    description: "Completes or corrects a source's provenance. Its labels stay as they are.",
  })
  async describeSource(
    @Ctx() { platform }: Context,
    @DatasetArg() { snapshot }: DatasetType,
    @Arg('source', () => String, { description: "The label source's name." }) name: string,
    @Arg('provenance', () => ProvenanceInput) provenance: ProvenanceInput,
    @Arg('method', () => Method, { nullable: true }) method?: Method | null,
  ): Promise<SourceType> {
    const source = await snapshot.source(name, 'source')
    const id = (await snapshot.sources()).find((stored) => stored === source)?.id
    if (!id)
      throw new Refusal('BAD_INPUT', `"${name}" is a rater, whose provenance is the panel's.`, { field: 'source' })
    const data = { ...validate(provenanceRule, provenance, 'provenance'), method: method ?? undefined }
    const described = await platform.prisma.labelSource.update({ where: { id }, data })
    return new SourceType(snapshot, { ...source, ...described })
  }
}
