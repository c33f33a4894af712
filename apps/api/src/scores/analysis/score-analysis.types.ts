import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { Exclusion } from '../../analysis/coverage.ts'
import { MAX_PAIRED_GROUPS } from '../../analysis/group-gaps.ts'
import { ScoreSetType } from '../score-set.types.ts'
import type { GroupedScores, ZPair } from './grouped-scores.ts'
import { OperatingPoint } from './operating-point.ts'
import { OperatingPointType, ScoreDisparityType } from './operating-point.types.ts'
import { scoreCautions } from './score-cautions.ts'
import { ScoreDisparity } from './score-disparity.ts'
import { ScoreGroup } from './score-group.types.ts'

@ObjectType('ZPair', {
  description:
    "The distance between two groups' mean scores, over the root of their summed variances. It is an effect size, not a test.",
})
class ZPairType implements ZPair {
  @Field(() => String, { description: 'The name of one.' })
  a!: string

  @Field(() => String, { description: 'The name of the other.' })
  b!: string

  @Field(() => Float, { nullable: true, description: 'Of the mated scores. Null if one has none, or neither varies.' })
  mated!: number | null

  @Field(() => Float, { nullable: true, description: 'The same of the non-mated scores.' })
  nonMated!: number | null
}

@ObjectType({ description: "A biometric matcher's results, overall and by group." })
export class ScoreAnalysis {
  constructor(readonly scores: GroupedScores) {
    const { mated, nonMated } = scores.overall.similarities
    const { set, eitherWay } = scores.question
    const exclusions = [
      { reason: 'The matcher gave no score', count: set.failed },
      { reason: 'A sample was compared with itself', count: set.selfComparisons },
      { reason: 'The pair was compared already', count: set.repeatsDropped },
    ].filter(({ count }) => count > 0)
    const excluded = exclusions.reduce((sum, { count }) => sum + count, 0)
    Object.assign(this, { n: mated.length + nonMated.length, excluded, exclusions, eitherWay })
  }

  @Field(() => ScoreSetType, { description: 'Whose scores these are.' })
  set(): ScoreSetType {
    const { snapshot, set } = this.scores.question
    return new ScoreSetType(snapshot, set)
  }

  @Field(() => Int, { description: 'The comparisons whose samples both pass the filter.' })
  n!: number

  @Field(() => Int, { description: 'The comparisons that the import left out of the set, whatever the filter.' })
  excluded!: number

  @Field(() => [Exclusion], { description: 'Why they were left out.' })
  exclusions!: Exclusion[]

  @Field(() => Boolean, { description: 'Whether each sample of a comparison counts as a probe for the other.' })
  eitherWay!: boolean

  @Field(() => Int, {
    description: 'The mated comparisons whose samples are in different groups. They count only overall.',
  })
  matedAcrossGroups(): number {
    return this.scores.matedAcrossGroups()
  }

  @Field(() => [Caution], { description: 'Reasons to read the result with care.' })
  cautions(): Promise<Caution[]> {
    return scoreCautions(this.scores)
  }

  @Field(() => ScoreGroup, { description: 'All the comparisons, including those across groups.' })
  overall(): ScoreGroup {
    return new ScoreGroup(this.scores.overall, this.scores.overall.similarities)
  }

  @Field(() => [ScoreGroup], { description: 'Those that have a sample. The ungrouped come last. Empty without `by`.' })
  groups(): ScoreGroup[] {
    return this.scores.groups.map((group) => new ScoreGroup(group, this.scores.overall.similarities))
  }

  @Field(() => [ZPairType], { description: `Each pair of up to ${MAX_PAIRED_GROUPS} groups, without the ungrouped.` })
  zPairs(): Promise<ZPair[]> {
    return this.scores.zPairs()
  }

  @Field(() => ScoreDisparityType, { description: 'The gap in EER, with each group at its own threshold.' })
  async eerDisparity(): Promise<ScoreDisparityType> {
    return new ScoreDisparityType(await ScoreDisparity.of(this.scores, { name: 'eer' }))
  }

  @Field(() => OperatingPointType, {
    nullable: true,
    description:
      "The errors at one shared threshold, by default the overall EER's. Null if it takes a kind of comparison that is lacking to find it.",
  })
  at(
    @Arg('threshold', () => Float, { nullable: true, description: "In the set's own direction." })
    threshold?: number | null,
    @Arg('fmr', () => Float, { nullable: true, description: 'Instead, the overall FMR to stay within.' })
    fmr?: number | null,
  ): OperatingPointType | null {
    const point = OperatingPoint.at(this.scores, threshold, fmr)
    return point && new OperatingPointType(point)
  }
}
