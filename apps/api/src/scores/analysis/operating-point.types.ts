import { errorsAt } from '@tonemark/core'
import { Arg, Args, ArgsType, Field, Float, Int, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../../analysis/estimate.ts'
import { GroupGapsType } from '../../analysis/group-gaps.types.ts'
import { oriented } from '../score-sets.ts'
import { ErrorRate } from './error-rate.ts'
import { FmrCell, fmrMatrix } from './fmr-matrix.ts'
import type { OperatingPoint } from './operating-point.ts'
import { SampleGroup } from './score-group.types.ts'
import type { ScoredGroup } from './scored-group.ts'

@ObjectType('ScoreDisparity', { description: 'How far the groups of a score analysis lie apart in one error rate.' })
export class ScoreDisparityType extends GroupGapsType {}

@ObjectType({ description: "One group's errors at a threshold. A rate of 0 has an upper bound for its interval." })
export class ErrorRates extends SampleGroup {
  constructor(
    group: ScoredGroup,
    private readonly point: OperatingPoint,
  ) {
    super(group)
    const { mated, nonMated } = group.similarities
    const errors = errorsAt(group.similarities, point.threshold)
    Object.assign(this, {
      mated: mated.length,
      nonMated: nonMated.length,
      falseMatches: errors.nonMated,
      falseNonMatches: errors.mated,
    })
  }

  @Field(() => Int, { description: 'Its mated comparisons.' })
  mated!: number

  @Field(() => Int, { description: 'Its non-mated comparisons.' })
  nonMated!: number

  @Field(() => Int, { description: 'The non-mated that match.' })
  falseMatches!: number

  @Field(() => Int, { description: 'The mated that do not.' })
  falseNonMatches!: number

  @Field(() => LazyEstimate, { description: 'The false match rate.' })
  fmr(): LazyEstimate {
    return this.group.estimate(this.point.figure('FMR'))
  }

  @Field(() => LazyEstimate, { description: 'The false non-match rate.' })
  fnmr(): LazyEstimate {
    return this.group.estimate(this.point.figure('FNMR'))
  }
}

const EVEN_WEIGHT = 0.5

@ArgsType()
class WeightArgs {
  @Field(() => Float, {
    nullable: true,
    defaultValue: EVEN_WEIGHT,
    description: "The FMR's weight, from 0 to 1. The FNMR has the rest.",
  })
  weight?: number | null
}

@ObjectType('OperatingPoint', { description: 'A matcher at one threshold, which all groups share.' })
export class OperatingPointType {
  constructor(readonly point: OperatingPoint) {}

  @Field(() => Float, { description: 'A similarity at or above it matches, and so does a distance at or below it.' })
  threshold(): number {
    return oriented(this.point.scores.question.set, this.point.threshold)
  }

  @Field(() => ErrorRates, { description: 'All the comparisons, including those across groups.' })
  overall(): ErrorRates {
    return new ErrorRates(this.point.scores.overall, this.point)
  }

  @Field(() => [ErrorRates], { description: "In the order of the analysis's groups." })
  groups(): ErrorRates[] {
    return this.point.scores.groups.map((group) => new ErrorRates(group, this.point))
  }

  @Field(() => [FmrCell], {
    description:
      'Every group against every group, row by row, without the ungrouped. With `eitherWay` it is symmetric.',
  })
  fmrMatrix(): Promise<FmrCell[]> {
    return fmrMatrix(this.point)
  }

  @Field(() => ScoreDisparityType, { description: 'The gap, the ratio and the pairs of groups in one rate.' })
  async disparity(@Arg('rate', () => ErrorRate) rate: ErrorRate): Promise<ScoreDisparityType> {
    return new ScoreDisparityType(await this.point.disparity(rate))
  }

  @Field(() => LazyEstimate, { description: "The highest group's rate over the groups' geometric mean. 1 at parity." })
  maxOverGeometricMean(@Arg('rate', () => ErrorRate) rate: ErrorRate): Promise<LazyEstimate> {
    return this.point.differential('maxOverGeometricMean', Number(rate === 'FMR'))
  }

  @Field(() => LazyEstimate, {
    description: 'One minus the weighted gaps in FMR and FNMR. 1 at parity, and lower otherwise.',
  })
  fairnessDiscrepancyRate(@Args(() => WeightArgs) { weight }: WeightArgs): Promise<LazyEstimate> {
    return this.point.differential('fairnessDiscrepancyRate', weight ?? EVEN_WEIGHT)
  }

  @Field(() => LazyEstimate, {
    description:
      'The weighted geometric mean of the highest over the lowest FMR and FNMR. 1 at parity, and higher otherwise.',
  })
  inequityRate(@Args(() => WeightArgs) { weight }: WeightArgs): Promise<LazyEstimate> {
    return this.point.differential('inequityRate', weight ?? EVEN_WEIGHT)
  }

  @Field(() => LazyEstimate, {
    description: 'The weighted Gini coefficients of FMR and FNMR. 0 at parity, and at most 1.',
  })
  garbe(@Args(() => WeightArgs) { weight }: WeightArgs): Promise<LazyEstimate> {
    return this.point.differential('garbe', weight ?? EVEN_WEIGHT)
  }
}
