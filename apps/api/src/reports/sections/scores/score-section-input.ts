import { Field, Float, InputType, Int } from 'type-graphql'
import { z } from 'zod'
import { validate, whole } from '../../../platform/validate.ts'
import { shareRule } from '../../../scores/analysis/operating-point.ts'
import { ScoreArgs } from '../../../scores/analysis/question.ts'
import { ScoreSensitivityArgs } from '../../../scores/sensitivity/score-study.ts'
import type { Wanted } from './figures.ts'

const USUAL: Wanted = { fmrs: [0.01, 0.001, 0.0001], rank: 5, weight: 0.5 }
/** More do not fit a printed page. */
const MAX_FMRS = 4

@InputType({ description: 'A score analysis, with its errors at one threshold: by default that of the overall EER.' })
export class ScoreSectionInput extends ScoreArgs {
  @Field(() => Float, { nullable: true, description: 'As in `ScoreAnalysis.at`.' })
  threshold?: number | null

  @Field(() => Float, { nullable: true, description: 'Instead, the overall FMR to stay within.' })
  fmr?: number | null

  @Field(() => Float, {
    nullable: true,
    defaultValue: USUAL.weight,
    description: "The FMR's weight in the measures of both rates.",
  })
  weight?: number | null

  @Field(() => [Float], {
    nullable: true,
    defaultValue: USUAL.fmrs,
    description: `Up to ${MAX_FMRS} FMRs at which to give each group's FNMR.`,
  })
  fmrs?: number[] | null

  @Field(() => Int, {
    nullable: true,
    defaultValue: USUAL.rank,
    description: 'Identification is given at rank 1 and at this.',
  })
  rank?: number | null

  @Field(() => [ScoreSensitivityArgs], {
    nullable: true,
    description:
      'The rates whose label sensitivity to report, each once. By default both, if the analysis is by a label source.',
  })
  labelSensitivity?: ScoreSensitivityArgs[] | null
}

export const wantedBy = ({ fmrs, rank, weight }: ScoreSectionInput): Wanted => ({
  fmrs: validate(z.array(shareRule).max(MAX_FMRS, `must have at most ${MAX_FMRS} rates`), fmrs ?? USUAL.fmrs, 'fmrs'),
  rank: validate(whole(1, 1_000_000_000), rank ?? USUAL.rank, 'rank'),
  weight: validate(shareRule, weight ?? USUAL.weight, 'weight'),
})
