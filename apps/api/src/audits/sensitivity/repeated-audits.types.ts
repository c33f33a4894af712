import { Field, ObjectType } from 'type-graphql'
import { Audit } from '../audit.types.ts'
import type { Disparity } from '../disparity.ts'
import { DisparityType } from '../disparity.types.ts'
import { UnderGrouping, UnderSource } from './repeated-gaps.types.ts'

const AUDIT = { description: 'The whole audit.' }
const DISPARITY = { description: 'Its gap in the metric that is examined.' }

@ObjectType({ description: 'The audit under one source, on the images that all chosen sources label.' })
export class SourceAudit extends UnderSource<Disparity> {
  @Field(() => Audit, AUDIT)
  audit(): Audit {
    return new Audit(this.repeated.audit)
  }

  @Field(() => DisparityType, DISPARITY)
  disparity(): DisparityType {
    return new DisparityType(this.repeated)
  }
}

@ObjectType({ description: "The audit under one grouping of its source's scale." })
export class GroupingAudit extends UnderGrouping<Disparity> {
  @Field(() => Audit, AUDIT)
  audit(): Audit {
    return new Audit(this.repeated.audit)
  }

  @Field(() => DisparityType, DISPARITY)
  disparity(): DisparityType {
    return new DisparityType(this.repeated)
  }
}
