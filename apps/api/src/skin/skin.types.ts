import type { MeasuredSkin, Point, SkinFailure, SkinMask } from '@tonemark/vision'
import { ArgsType, Field, Float, Int, ObjectType } from 'type-graphql'
import { ConditionArgs, FailureCount, MeasuringSummary, PhotoTally, PointType } from '../measuring/measuring.types.ts'
import type { Tally } from '../measuring/outcomes.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { SkinColour } from '../readings/colour.types.ts'
import type { SkinOutcome, SkinRequest } from './measure-skin.ts'
import type { Measurement } from './measurements.ts'

export const SkinMaskEnum = describedEnum<SkinMask>('SkinMask', 'Which pixels of a photo are taken for skin.', {
  CIRCLE: "A circle inside the face's outline, after Howard et al.",
  CHEEKS_AND_FOREHEAD: 'Three patches that leave out eyes, lips and beard.',
  CLOSE_UP: 'For photos without a face: a central circle, or the region that a curator drew.',
})

const SkinFailureEnum = describedEnum<SkinFailure>('SkinFailure', 'Why a photo gave no colour.', {
  NO_FACE: 'No face was found.',
  SEVERAL_FACES: 'More than one face was found.',
  GREYSCALE: 'The photo, or the part of it in the mask, has no colour.',
  TOO_LITTLE_SKIN: 'The mask holds too few pixels, or no prevailing colour.',
  UNREADABLE: 'The file is damaged or missing.',
})

@ObjectType({ description: 'The mean colour of the skin in a mask, uncorrected.' })
class PixelColour extends SkinColour {
  constructor(skin: MeasuredSkin) {
    super(skin.lab)
    this.background = skin.background
    this.backgroundReason = skin.noBackground
    this.clipping = skin.clipped
    this.kept = skin.kept
  }

  @Field(() => Float, { nullable: true, description: 'L* of the backdrop beside the head, if that is an even grey.' })
  background: number | null

  @Field(() => String, { nullable: true, description: 'Why `background` is null.' })
  backgroundReason: string | null

  @Field(() => Float, { description: "The share of the mask's pixels with a channel at 0 or 255." })
  clipping: number

  @Field(() => Float, { description: "The share of the mask's pixels that were averaged. The rest were outliers." })
  kept: number
}

@ObjectType({ description: 'What one photo gave under one mask: a colour, or the reason for none.' })
export class SkinMeasurement {
  constructor({ mask, region, result }: Measurement) {
    this.mask = mask
    this.version = result.version
    this.drawn = region !== null
    this.failure = result.failure
    this.reason = result.failure ? result.reason : null
    this.colour = result.failure ? null : new PixelColour(result)
    this.outlines = result.failure ? [] : result.outlines
  }

  @Field(() => SkinMaskEnum, { description: 'Which mask.' })
  mask: SkinMask

  @Field(() => Int, { description: "The method's version." })
  version: number

  @Field(() => Boolean, { description: 'Whether a curator drew the region.' })
  drawn: boolean

  @Field(() => [[PointType]], { description: 'The mask, as closed polygons. Empty after a failure.' })
  outlines: Point[][]

  @Field(() => PixelColour, { nullable: true, description: 'Null after a failure.' })
  colour: PixelColour | null

  @Field(() => SkinFailureEnum, { nullable: true, description: 'Why there is no colour.' })
  failure: SkinFailure | null

  @Field(() => String, { nullable: true, description: 'The failure, in words.' })
  reason: string | null
}

@ObjectType({ description: 'The images that failed for one reason.' })
class SkinFailureCount extends FailureCount {
  @Field(() => SkinFailureEnum, { description: 'The reason.' })
  failure!: SkinFailure
}

@ObjectType({ description: "How far a dataset's images have come under one mask." })
export class SkinTally extends PhotoTally implements Tally<SkinFailure> {
  @Field(() => [SkinFailureCount], { description: 'The others, the commonest reason first.' })
  failures!: SkinFailureCount[]
}

@ObjectType({ description: 'What a `measureSkin` job did.' })
export class SkinSummary extends MeasuringSummary implements SkinOutcome {
  @Field(() => SkinTally, { description: "All the dataset's photos, as the job left them." })
  tally!: SkinTally
}

@ArgsType()
export class MeasureSkinArgs extends ConditionArgs implements SkinRequest {
  @Field(() => SkinMaskEnum, { defaultValue: SkinMaskEnum.CIRCLE, description: 'Which pixels are averaged.' })
  mask!: SkinMask

  @Field(() => String, {
    nullable: true,
    description: "The reading set's name. By default `pixels`, `pixels-cheeks-and-forehead` or `pixels-close-up`.",
  })
  name?: string | null
}
