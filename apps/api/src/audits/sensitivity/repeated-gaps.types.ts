// The fields of a gap that is measured again, under other labels or buckets.
import { Field, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../../analysis/estimate.ts'
import type { GroupPair } from '../../analysis/group-gaps.ts'
import { GroupPairType } from '../../analysis/group-gaps.types.ts'
import { followedDifference, type SourceGap } from './by-source.ts'
import type { Gap, GapStudy } from './gap-study.ts'
import { type GroupingGap, hiddenBy } from './sweep.ts'

@ObjectType()
export abstract class UnderSource<Measured extends Gap> {
  readonly repeated: Measured

  constructor(
    private readonly study: GapStudy<Measured>,
    private readonly gap: SourceGap<Measured>,
  ) {
    this.repeated = gap.disparity
    Object.assign(this, { source: gap.source, sameGroups: gap.sameGroups })
  }

  @Field(() => String, { description: "The source's name." })
  source!: string

  @Field(() => Boolean, {
    description: 'False where its scale does not fold into the buckets that are examined, and keeps its own.',
  })
  sameGroups!: boolean

  @Field(() => LazyEstimate, {
    description: 'The value of `pair.a` minus that of `pair.b`. It is negative if reversed.',
  })
  difference(): Promise<LazyEstimate> {
    return followedDifference(this.study, this.gap)
  }
}

@ObjectType()
export abstract class UnderGrouping<Measured extends Gap> {
  readonly repeated: Measured

  constructor(
    private readonly study: GapStudy<Measured>,
    { alignment, disparity }: GroupingGap<Measured>,
  ) {
    this.repeated = disparity
    const { grouping, buckets, a } = alignment
    Object.assign(this, { grouping, buckets, audited: a.join() === study.alignment.a.join() })
  }

  @Field(() => String, { description: 'Pass it as `grouping` to group by it.' })
  grouping!: string

  @Field(() => [String], { description: 'The names of its buckets.' })
  buckets!: string[]

  @Field(() => Boolean, { description: 'Whether it is the one that is examined.' })
  audited!: boolean

  @Field(() => GroupPairType, {
    nullable: true,
    description: 'The clearest difference beyond chance between two categories that it merges, if there is one.',
  })
  hides(): Promise<GroupPair | null> {
    return hiddenBy(this.study, this.repeated)
  }
}
