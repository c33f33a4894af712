import { ArgsType, Field, Int } from 'type-graphql'
import { Filter } from '../analysis/filter.types.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import type { CaptureChoice } from './captures.ts'
import type { NetworkChoice } from './embed.ts'
import type { MatcherName } from './matchers.ts'

export const VeinMatcherEnum = describedEnum<MatcherName>('VeinMatcher', 'A way to compare finger veins.', {
  MAXIMUM_CURVATURE: 'The centre lines of the veins, correlated over shifts and rotations.',
  PRINCIPAL_CURVATURE: 'The veins in their width, correlated in the same way.',
  SIFT: 'Keypoints and their descriptors.',
  LBP: 'Local binary patterns of log-Gabor magnitudes.',
  LIGHTCNN: 'A small network, trained here in two folds. It needs a trainer.',
})

@ArgsType()
export class CaptureArgs implements CaptureChoice {
  @Field(() => [String], {
    defaultValue: [],
    description: 'Image attributes, such as hand and finger. A mated pair has the same subject, and the same of these.',
  })
  instance!: string[]

  @Field(() => Filter, { nullable: true, description: 'Which images to compare. By default, all that have a photo.' })
  where?: Filter | null
}

@ArgsType()
export class MatchVeinsArgs extends CaptureArgs implements NetworkChoice {
  @Field(() => String, {
    description: "The score set's name. With several matchers, each is added, as in `NAME-sift`.",
  })
  name!: string

  @Field(() => [VeinMatcherEnum], { description: 'Each makes a score set.' })
  matchers!: MatcherName[]

  @Field(() => Int, { defaultValue: 60, description: "LightCNN's." })
  epochs!: number

  @Field(() => Int, { defaultValue: 1, description: "Of LightCNN's folds and training." })
  seed!: number

  @Field(() => Boolean, { defaultValue: false, description: 'Replace sets that came from other captures or settings.' })
  replace!: boolean
}
