import { MIN_GROUP_SIZE } from '@tonemark/core'
import { ArgsType, Field, InputType, Int } from 'type-graphql'
import { Filter, GroupBy } from '../../analysis/filter.types.ts'

export const Z_LIMITS = {
  attributes: 8,
  /** The comparisons of all sets, times the attributes. */
  comparisons: 450_000_000,
}

@ArgsType()
@InputType('ZSummaryInput', { description: 'The arguments of `Dataset.zSummary`.' })
export class ZSummaryArgs {
  @Field(() => [String], {
    nullable: true,
    description: 'The names of score sets. By default all, except plain lists, which cannot be grouped.',
  })
  scores?: string[] | null

  @Field(() => [GroupBy], {
    description: `1 to ${Z_LIMITS.attributes} attributes or label sources. Each is summarised alone, not crossed.`,
  })
  each!: GroupBy[]

  @Field(() => Filter, { nullable: true, description: 'Which samples to count. A comparison needs both of its own.' })
  where?: Filter | null

  @Field(() => Int, {
    nullable: true,
    defaultValue: MIN_GROUP_SIZE,
    description: 'A group with fewer subjects is in no pair, since chance alone would give it the maximum.',
  })
  minGroupSize?: number | null
}
