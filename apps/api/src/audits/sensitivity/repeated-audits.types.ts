import { Field, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../../analysis/estimate.ts'
import { Audit } from '../audit.types.ts'
import type { GroupPair } from '../../analysis/group-gaps.ts'
import { GroupPairType } from '../../analysis/group-gaps.types.ts'
import type { Disparity } from '../disparity.ts'
import { DisparityType } from '../disparity.types.ts'
import { followedDifference, type SourceGap } from './by-source.ts'
import type { LabelStudy } from './study.ts'
import { type GroupingGap, hiddenBy } from './sweep.ts'

/** The fields of an audit that is repeated under other labels or buckets. */
@ObjectType()
abstract class RepeatedAudit {
  constructor(protected readonly repeated: Disparity) {}

  @Field(() => Audit, { description: 'The whole audit.' })
  audit(): Audit {
    return new Audit(this.repeated.audit)
  }

  @Field(() => DisparityType, { description: 'Its gap in the metric that is examined.' })
  disparity(): DisparityType {
    return new DisparityType(this.repeated)
  }
}

@ObjectType({ description: 'The audit under one source, on the images that all chosen sources label.' })
export class SourceAudit extends RepeatedAudit {
  constructor(
    private readonly study: LabelStudy,
    private readonly gap: SourceGap,
  ) {
    super(gap.disparity)
    Object.assign(this, { source: gap.source, sameGroups: gap.sameGroups })
  }

  @Field(() => String, { description: "The source's name." })
  source!: string

  @Field(() => Boolean, {
    description: "False where its scale does not fold into the audit's buckets, and keeps its own.",
  })
  sameGroups!: boolean

  @Field(() => LazyEstimate, {
    description: 'The value of `pair.a` minus that of `pair.b`. It is negative if reversed.',
  })
  difference(): Promise<LazyEstimate> {
    return followedDifference(this.study, this.gap)
  }
}

@ObjectType({ description: "The audit under one grouping of its source's scale." })
export class GroupingAudit extends RepeatedAudit {
  constructor(
    private readonly study: LabelStudy,
    { alignment, disparity }: GroupingGap,
  ) {
    super(disparity)
    const { grouping, buckets, a } = alignment
    Object.assign(this, { grouping, buckets, audited: a.join() === study.alignment.a.join() })
  }

  @Field(() => String, { description: 'Pass it as `grouping` to audit by it.' })
  grouping!: string

  @Field(() => [String], { description: 'The names of its buckets.' })
  buckets!: string[]

  @Field(() => Boolean, { description: "Whether it is the audit's own." })
  audited!: boolean

  @Field(() => GroupPairType, {
    nullable: true,
    description: 'The clearest difference beyond chance between two categories that it merges, if there is one.',
  })
  hides(): Promise<GroupPair | null> {
    return hiddenBy(this.study, this.repeated)
  }
}
