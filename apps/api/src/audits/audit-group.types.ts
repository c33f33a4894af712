import type { CalibrationBin } from '@tonemark/core'
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../analysis/estimate.ts'
import { NamedGroup } from '../analysis/group.types.ts'
import { STEPS_TO_LIST_ITEM } from '../analysis/workload.ts'
import type { AuditedGroup, GroupedAudit } from './grouped-audit.ts'
import { Metric } from './metric.ts'

@ObjectType('CalibrationBin', { description: 'One point of a reliability diagram.' })
class CalibrationBinType implements CalibrationBin {
  @Field(() => Float, { description: 'The bin holds confidences above this.' })
  from!: number

  @Field(() => Float, { description: 'And up to this.' })
  to!: number

  @Field(() => Int, { description: 'Its images.' })
  n!: number

  @Field(() => Float, { description: 'The mean probability that the model gave to the class that it predicted.' })
  confidence!: number

  @Field(() => Float, { description: 'The share of those predictions that were correct.' })
  accuracy!: number
}

@ObjectType({ description: 'One group of an audit.' })
export class AuditGroup extends NamedGroup implements AuditedGroup {
  constructor(
    private readonly audit: GroupedAudit,
    private readonly index: number,
  ) {
    super()
    Object.assign(this, audit.groups[index])
  }

  @Field(() => Int, { description: 'Its images.' })
  n!: number

  @Field(() => Int, { description: 'Their subjects. An image without a subject counts as one.' })
  subjects!: number

  @Field(() => Int, { nullable: true, description: 'Its truly positive images. Null for predicted classes.' })
  positives!: number | null

  @Field(() => Boolean, { description: 'Whether it may enter a gap: it is a group, and has `minGroupSize` subjects.' })
  compared!: boolean

  @Field(() => LazyEstimate, { description: "The model's result on this group." })
  metric(@Arg('metric', () => Metric) metric: Metric): Promise<LazyEstimate> {
    return this.audit.estimate(this.index, metric)
  }

  @Field(() => [CalibrationBinType], {
    nullable: true,
    description: 'Its reliability diagram, without empty bins. Null unless the scores are probabilities.',
  })
  calibration(): CalibrationBin[] | null {
    const bins = this.audit.calibration()?.[this.index] ?? null
    this.audit.question.workload.chargeListing((bins?.length ?? 0) * STEPS_TO_LIST_ITEM)
    return bins
  }
}
