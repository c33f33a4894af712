import { Field, ObjectType } from 'type-graphql'
import { LazyEstimate } from './estimate.ts'
import { type GroupGaps, type GroupPair, MAX_PAIRED_GROUPS, type Omission } from './group-gaps.ts'

export const GAP_DESCRIPTION =
  "The highest group's value minus the lowest's. Its interval comes from simultaneous intervals of the pairs' differences, so it can hold 0."

@ObjectType('OmittedGroup', { description: 'A group that is listed, but stays out of a gap.' })
class OmissionType implements Omission {
  @Field(() => String, { description: "The group's name." })
  name!: string

  @Field(() => String, { description: 'Why it stays out.' })
  reason!: string
}

@ObjectType('GroupPair', { description: 'Two groups. The intervals of all pairs hold together.' })
export class GroupPairType implements GroupPair {
  @Field(() => String, { description: 'The name of one.' })
  a!: string

  @Field(() => String, { description: 'The name of the other.' })
  b!: string

  @Field(() => LazyEstimate, { description: "a's value minus b's." })
  difference!: LazyEstimate

  @Field(() => LazyEstimate, { description: "a's value over b's." })
  ratio!: LazyEstimate
}

/** The fields of every disparity. */
@ObjectType()
export abstract class GroupGapsType {
  constructor(private readonly gaps: GroupGaps) {}

  @Field(() => LazyEstimate, { description: GAP_DESCRIPTION })
  gap(): LazyEstimate {
    return this.gaps.gap()
  }

  @Field(() => LazyEstimate, { description: "The lowest group's value over the highest's." })
  ratio(): LazyEstimate {
    return this.gaps.ratio()
  }

  @Field(() => String, { nullable: true, description: 'The group with the highest value. Null without a gap.' })
  highest(): string | null {
    return this.gaps.extremes && this.gaps.nameOf(this.gaps.extremes.highest)
  }

  @Field(() => String, { nullable: true, description: 'The group with the lowest value. Null without a gap.' })
  lowest(): string | null {
    return this.gaps.extremes && this.gaps.nameOf(this.gaps.extremes.lowest)
  }

  @Field(() => [OmissionType], { description: 'The groups that stay out of it.' })
  omitted(): Omission[] {
    return this.gaps.omitted()
  }

  @Field(() => [GroupPairType], {
    description: `Each pair of the other groups, for up to ${MAX_PAIRED_GROUPS} groups.`,
  })
  pairs(): GroupPair[] {
    return this.gaps.pairs()
  }
}
