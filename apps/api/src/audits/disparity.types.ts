import { Field, Float, ObjectType } from 'type-graphql'
import { GroupGapsType } from '../analysis/group-gaps.types.ts'
import type { Disparity } from './disparity.ts'

@ObjectType('Disparity', { description: "How far an audit's groups lie apart in one metric." })
export class DisparityType extends GroupGapsType {
  constructor(private readonly disparity: Disparity) {
    super(disparity)
  }

  @Field(() => Float, {
    nullable: true,
    description: 'The chance of groups this far apart if they made no difference, by permuting subjects.',
  })
  pValue(): Promise<number | null> {
    return this.disparity.pValue()
  }
}
