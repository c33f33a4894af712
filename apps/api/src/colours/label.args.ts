import { ArgsType, Field } from 'type-graphql'
import { Unit } from '../analysis/unit.ts'
import { ColourChoice } from './choice.types.ts'
import { ColourRule } from './rules.ts'

@ArgsType()
export class LabelFromReadingsArgs {
  @Field(() => ColourChoice, { description: 'The readings. Each subject or image gets the mean of its own.' })
  colours!: ColourChoice

  @Field(() => String, { description: 'The name of the label source.' })
  source!: string

  @Field(() => ColourRule, { description: 'How that mean becomes a category.' })
  rule!: ColourRule

  @Field(() => Unit, {
    nullable: true,
    description: 'What is labelled. By default images, if the readings are of images.',
  })
  per?: Unit | null

  @Field(() => Boolean, { defaultValue: false, description: 'Check and count, but store nothing.' })
  dryRun!: boolean

  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Revise a source that was made from these readings before.',
  })
  replace!: boolean
}
