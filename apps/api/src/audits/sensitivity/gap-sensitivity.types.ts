import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import type { GroupPair } from '../../analysis/group-gaps.ts'
import { GroupPairType } from '../../analysis/group-gaps.types.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { sourceCautions } from '../../sources/source-cautions.ts'
import { followedPair } from './by-source.ts'
import { NoiseCorrection } from './correction.types.ts'
import { type Draws, drawsOf } from './draws.ts'
import { DrawsType } from './draws.types.ts'
import type { GapStudy } from './gap-study.ts'
import { type Verdict, verdictOf } from './verdict.ts'
import { VerdictType } from './verdict.types.ts'
import { witnessesOf } from './witnesses.ts'

/** Each part is nullable, so that a refusal of one leaves the others standing. */
export const part = (description: string): { description: string; nullable: true; complexity: number } => ({
  description,
  nullable: true,
  complexity: SCAN_COST,
})

export const TIPPING = part('How few relabellings erase the gap.')

@ArgsType()
export class SweepArgs {
  @Field(() => Int, { nullable: true, description: 'Only the groupings with this many buckets.' })
  buckets?: number | null
}

/** The fields that label sensitivity has for any gap. */
@ObjectType()
export abstract class GapSensitivity<Study extends GapStudy> {
  constructor(readonly study: Study) {
    Object.assign(this, {
      source: study.source.name,
      panels: study.panels.map(({ name }) => name),
      margin: study.margin,
    })
  }

  @Field(() => String, { description: 'The name of that source.' })
  source!: string

  @Field(() => [String], { description: 'The panels whose ratings are used.' })
  panels!: string[]

  @Field(() => Float, { description: 'The gap that must be ruled out for the verdict NO_GAP_FOUND.' })
  margin!: number

  @Field(() => VerdictType, part('One verdict, from the other sources, the drawn labels and the correction.'))
  verdict(): Promise<Verdict> {
    return verdictOf(this.study)
  }

  @Field(
    () => GroupPairType,
    part('The two groups that differ most clearly, the higher first. The verdict follows them.'),
  )
  async pair(): Promise<GroupPair | null> {
    const { disparity } = this.study
    const pair = await followedPair(this.study)
    return pair && disparity.pair(disparity.groupNamed(pair.higher), disparity.groupNamed(pair.lower))
  }

  @Field(() => DrawsType, part('The spread of the gap when labels are drawn from their probabilities.'))
  draws(): Promise<Draws> {
    return drawsOf(this.study)
  }

  @Field(() => NoiseCorrection, part('For a rate, the gap corrected for label noise.'))
  correction(): Promise<NoiseCorrection> {
    return NoiseCorrection.of(this.study)
  }

  @Field(() => [Caution], { description: 'Those that come with the sources and panels.' })
  cautions(): Caution[] {
    return sourceCautions(this.study.question.snapshot, witnessesOf(this.study))
  }
}
