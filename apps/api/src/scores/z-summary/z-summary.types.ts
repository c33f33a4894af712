import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { Exclusion } from '../../analysis/coverage.ts'

@ObjectType({ description: 'Two groups of one score set.' })
export class PairInSet {
  @Field(() => String, { description: "The score set's name." })
  set!: string

  @Field(() => String, { description: 'The name of one group.' })
  a!: string

  @Field(() => String, { description: 'The name of the other.' })
  b!: string
}

@ObjectType({ description: 'The Z of some pairs of groups, for one kind of score. Z is an effect size, not a test.' })
export class ZSpread {
  @Field(() => Int, { description: 'The pairs that have a Z.' })
  pairs!: number

  @Field(() => Float, { nullable: true, description: 'Over those pairs, each counting once.' })
  median!: number | null

  @Field(() => Float, { nullable: true, description: 'The largest. By chance alone, it grows with the pairs.' })
  max!: number | null

  @Field(() => PairInSet, { nullable: true, description: 'The first pair that has the maximum.' })
  widest!: PairInSet | null

  @Field(() => String, { nullable: true, description: 'Why there are no figures.' })
  reason!: string | null
}

@ObjectType()
abstract class ZFigures {
  @Field(() => ZSpread, { description: 'Of the mated scores.' })
  mated!: ZSpread

  @Field(() => ZSpread, { description: 'Of the non-mated scores.' })
  nonMated!: ZSpread

  @Field(() => Int, { description: 'The comparisons within the groups that are paired.' })
  n!: number

  @Field(() => Int, { description: 'The others that pass the filter, and those on which the matcher failed.' })
  excluded!: number

  @Field(() => [Exclusion], { description: 'Why they were left out.' })
  exclusions!: Exclusion[]
}

@ObjectType({ description: "One attribute's pairs of groups, in one score set." })
export class ZOfSet extends ZFigures {
  @Field(() => String, { description: "The score set's name." })
  name!: string

  @Field(() => [String], { description: 'Those that have enough subjects to be paired.' })
  groups!: string[]
}

@ObjectType({ description: "One attribute's pairs of groups, over all the score sets." })
export class ZOfAttribute extends ZFigures {
  @Field(() => String, { description: 'Of the attribute or label source, with its bins or grouping if any was given.' })
  name!: string

  @Field(() => [ZOfSet], { description: 'The same within each set.' })
  sets!: ZOfSet[]
}

@ObjectType({ description: "How far groups' score distributions lie apart, across score sets." })
export class ZSummary {
  @Field(() => [ZOfAttribute], { description: 'In the order of `each`.' })
  attributes!: ZOfAttribute[]

  @Field(() => [String], { description: 'The sets that were passed over because they are plain lists.' })
  skipped!: string[]

  @Field(() => [Caution], { description: 'Reasons to read the result with care.' })
  cautions!: Caution[]
}
