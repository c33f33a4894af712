import { Field, InputType } from 'type-graphql'
import { describedEnum } from '../platform/graphql/described-enum.ts'

export const ColourCorrection = describedEnum('ColourCorrection', 'How readings are made comparable.', {
  NONE: 'As they were read.',
  DEVICE: "L* less its mean on the reading's device, plus its mean on all devices.",
  BACKGROUND: 'Scaled in linear light, so that each grey background has the mean lightness of all.',
  BACKGROUND_DIFFERENCE: "L* less its background's, plus the mean background's. It overcorrects dark skin.",
})
export type ColourCorrection = keyof typeof ColourCorrection

@InputType({ description: 'Some of the readings of one set, perhaps corrected.' })
export class ColourChoice {
  @Field(() => String, { description: 'The name of a reading set.' })
  readings!: string

  @Field(() => [String], { nullable: true, description: 'Body sites, in any letter case; by default all.' })
  sites?: string[] | null

  @Field(() => ColourCorrection, {
    nullable: true,
    defaultValue: 'NONE',
    description: 'It is worked out on all readings at those sites, so a filter does not change it.',
  })
  correction?: ColourCorrection | null
}
