import { ArgsType, Field, InputType, Int, ObjectType } from 'type-graphql'
import { Exclusion } from '../../analysis/coverage.ts'
import { CampaignType } from '../../campaigns/campaign.types.ts'
import { count } from '../../tables/limits.ts'
import { AuditArgs } from '../question.ts'
import { USE_OUTCOMES_DESCRIPTION } from '../sensitivity/key-images.ts'
import { SensitivityArgs } from '../sensitivity/study.ts'
import { MAX_SENT } from './chosen-images.ts'

@InputType({ description: "A new campaign that asks the audit's scale. It stays a draft until it is started." })
class RelabellingCampaign {
  @Field(() => String, { description: 'Letters, digits, hyphens and underscores.' })
  name!: string

  @Field(() => Int, { nullable: true, description: 'By default, as in `like` or in any new campaign.' })
  ratingsPerImage?: number | null

  @Field(() => String, { nullable: true, description: 'A campaign whose texts, settings and references to copy.' })
  like?: string | null
}

@ArgsType()
export class SendArgs {
  @Field(() => AuditArgs, { description: 'The audit.' })
  audit!: AuditArgs

  @Field(() => SensitivityArgs, { description: 'Its gap, and the labellings that say which labels are in doubt.' })
  sensitivity!: SensitivityArgs

  @Field(() => Int, { defaultValue: 100, description: `How many of its \`keyImages\`, at most ${count(MAX_SENT)}.` })
  count!: number

  @Field(() => Boolean, { defaultValue: false, description: USE_OUTCOMES_DESCRIPTION })
  useOutcomes!: boolean

  @Field(() => RelabellingCampaign, { nullable: true, description: 'To have them rated again.' })
  campaign?: RelabellingCampaign | null

  @Field(() => String, {
    nullable: true,
    description: "Or, to put them at the top of this panel's adjudication queue.",
  })
  panel?: string | null
}

@ObjectType({ description: 'What became of the images that were sent.' })
export class SentImages {
  @Field(() => Int, { description: 'Those that raters or curators will see.' })
  sent!: number

  @Field(() => [Exclusion], { description: 'The others.' })
  skipped!: Exclusion[]

  @Field(() => CampaignType, { nullable: true, description: 'The new campaign, if one was asked for.' })
  campaign!: CampaignType | null
}
