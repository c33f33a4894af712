import { METRICS } from '@tonemark/core'
import { Arg, Field, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Coverage } from '../analysis/coverage.ts'
import { LazyEstimate } from '../analysis/estimate.ts'
import { GAP_DESCRIPTION } from '../analysis/group-gaps.types.ts'
import { STEPS_TO_LIST_ITEM } from '../analysis/workload.ts'
import { auditCautions } from './audit-cautions.ts'
import { AuditGroup } from './audit-group.types.ts'
import { Disparity } from './disparity.ts'
import { DisparityType } from './disparity.types.ts'
import type { GroupedAudit } from './grouped-audit.ts'
import { Metric } from './metric.ts'

@ObjectType({ description: "A classifier's results by group. `n` includes the images that are in no group." })
export class Audit extends Coverage {
  constructor(readonly audit: GroupedAudit) {
    super()
    const { members, exclusions } = audit.images
    const excluded = exclusions.reduce((sum, { count }) => sum + count, 0)
    Object.assign(this, { unit: 'IMAGE', n: members.length, excluded, exclusions })
  }

  @Field(() => [Metric], { description: 'Those that these predictions can give.' })
  metrics(): Metric[] {
    return (Object.keys(METRICS) as Metric[]).filter((metric) => !this.audit.whyNot(metric))
  }

  @Field(() => [AuditGroup], { description: 'Those that have an image. The ungrouped come last.' })
  groups(): AuditGroup[] {
    this.audit.question.workload.chargeListing(this.audit.groups.length * STEPS_TO_LIST_ITEM)
    return this.audit.groups.map((_, index) => new AuditGroup(this.audit, index))
  }

  @Field(() => AuditGroup, { description: 'All the images together.' })
  overall(): AuditGroup {
    return new AuditGroup(this.audit.whole(), 0)
  }

  @Field(() => LazyEstimate, { description: GAP_DESCRIPTION })
  async gap(@Arg('metric', () => Metric) metric: Metric): Promise<LazyEstimate> {
    return (await Disparity.of(this.audit, metric)).gap()
  }

  @Field(() => DisparityType, { description: 'The gap with its p-value, its ratio and the pairs of groups.' })
  async disparity(@Arg('metric', () => Metric) metric: Metric): Promise<DisparityType> {
    return new DisparityType(await Disparity.of(this.audit, metric))
  }

  @Field(() => [Caution], { description: 'Reasons to read the result with care.' })
  cautions(): Promise<Caution[]> {
    return auditCautions(this.audit)
  }
}
