import { inPair, type ValidityFigure } from '@tonemark/core'
import { Field, Int, ObjectType } from 'type-graphql'
import { lacking, LazyEstimate } from '../analysis/estimate.ts'
import { NO_GROUPS, type Study } from './study.ts'

/** A figure that needs the attribute of `by`. */
export const byGroups = async (study: Study, figure: ValidityFigure): Promise<LazyEstimate> =>
  study.question.groups ? study.estimate(figure) : lacking(NO_GROUPS)

@ObjectType({ description: 'How far one threshold of L* keeps two recorded groups apart. It labels nobody.' })
export class GroupSeparation {
  constructor(private readonly study: Study) {
    const [darker = null, lighter = null] = study.pairNames ?? []
    Object.assign(this, { darker, lighter, n: inPair(study.sample, study.rowsOf()).length })
  }

  @Field(() => String, { nullable: true, description: 'The group with the lower mean L*. Null without two groups.' })
  darker!: string | null

  @Field(() => String, { nullable: true, description: 'The other group.' })
  lighter!: string | null

  @Field(() => Int, { description: 'The colours in the two.' })
  n!: number

  @Field(() => LazyEstimate, {
    description: "The mean of each group's share on the other's side of the threshold: 0 if apart, near 0.5 if alike.",
  })
  equalErrorRate(): Promise<LazyEstimate> {
    return byGroups(this.study, { statistic: 'equalErrorRate' })
  }

  @Field(() => LazyEstimate, {
    description: 'The observed L* at which those shares are closest. The lighter side starts at it.',
  })
  threshold(): Promise<LazyEstimate> {
    return byGroups(this.study, { statistic: 'threshold' })
  }
}
