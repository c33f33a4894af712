import { ArgsType, Field } from 'type-graphql'
import { Filter } from '../../analysis/filter.types.ts'
import { ResamplingInput } from '../../analysis/resampling.types.ts'

const attribute = (what: string, otherwise: string): { nullable: true; description: string } => ({
  nullable: true,
  description: `The image attribute that holds ${what}. By default ${otherwise}.`,
})

@ArgsType()
export class InfluenceArgs {
  @Field(() => String, {
    nullable: true,
    description: 'A source of eye colours, whose distances the shifts are set against.',
  })
  source?: string | null

  @Field(() => String, attribute('the lighting', '`illumination` or `environment`'))
  illumination?: string | null

  @Field(() => String, attribute('whether, or which, glasses are worn', '`glasses`, or else what was detected'))
  glasses?: string | null

  @Field(() => String, attribute('the camera', '`camera` or `device`, or else EXIF'))
  camera?: string | null

  @Field(() => String, attribute('which eye a close-up shows, as `left` or `right`', '`side` or `eye`'))
  side?: string | null

  @Field(() => Boolean, { defaultValue: false, description: 'Correct each eye for the light, by its sclera.' })
  sclera!: boolean

  @Field(() => Boolean, { defaultValue: false, description: 'Use only the eyes on which a region is drawn.' })
  drawnOnly!: boolean

  @Field(() => Filter, { nullable: true, description: 'Which images to use.' })
  where?: Filter | null

  @Field(() => ResamplingInput, { nullable: true, description: 'For the intervals of the shifts.' })
  resampling?: ResamplingInput | null
}
