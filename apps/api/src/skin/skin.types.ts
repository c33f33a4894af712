import type { MeasuredSkin, Point, SkinFailure, SkinMask } from '@tonemark/vision'
import { ArgsType, Field, Float, InputType, Int, ObjectType } from 'type-graphql'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { SkinColour } from '../readings/colour.types.ts'
import type { SkinOutcome, SkinRequest } from './measure-skin.ts'
import type { Measurement } from './measurements.ts'
import type { Tally } from './tally.ts'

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

export const SkinState = describedEnum('SkinState', 'How far a photo has come under one mask.', {
  MEASURED: 'It gave a colour.',
  FAILED: 'It gave a reason in place of a colour.',
  PENDING: 'It has not been tried.',
})

@ObjectType('Point', { description: 'In pixels of the upright original.' })
@InputType('PointInput', { description: 'In pixels of the upright original.' })
export class PointType implements Point {
  @Field(() => Float, { description: 'From the left edge.' })
  x!: number

  @Field(() => Float, { description: 'From the top edge.' })
  y!: number
}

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
class SkinFailureCount {
  @Field(() => SkinFailureEnum, { description: 'The reason.' })
  failure!: SkinFailure

  @Field(() => Int, { description: 'How many images.' })
  count!: number

  @Field(() => [String], { description: 'The keys of the first five.' })
  examples!: string[]
}

@ObjectType({ description: "How far a dataset's images have come under one mask." })
export class SkinTally implements Tally {
  @Field(() => Int, { description: 'Images with pixels.' })
  photos!: number

  @Field(() => Int, { description: 'Those that gave a colour.' })
  measured!: number

  @Field(() => Int, { description: 'Those not yet tried.' })
  pending!: number

  @Field(() => [SkinFailureCount], { description: 'The others, the commonest reason first.' })
  failures!: SkinFailureCount[]
}

@ObjectType({ description: 'What a `measureSkin` job did.' })
export class SkinSummary implements SkinOutcome {
  @Field(() => String, { description: "The reading set's name. It exists once a photo has given a colour." })
  set!: string

  @Field(() => Int, { description: 'How many files this run opened. The others had been measured before.' })
  opened!: number

  @Field(() => Boolean, { description: 'Whether the reading set changed.' })
  changed!: boolean

  @Field(() => SkinTally, { description: "All the dataset's photos, as the job left them." })
  tally!: SkinTally

  @Field(() => [String], { description: 'What a curator should check.' })
  warnings!: string[]
}

const attribute = (what: string, otherwise: string): { nullable: true; description: string } => ({
  nullable: true,
  description: `The image attribute that holds ${what}. By default one of this argument's name${otherwise}.`,
})

@ArgsType()
export class MeasureSkinArgs implements SkinRequest {
  @Field(() => SkinMaskEnum, { defaultValue: SkinMaskEnum.CIRCLE, description: 'Which pixels are averaged.' })
  mask!: SkinMask

  @Field(() => String, {
    nullable: true,
    description: "The reading set's name. By default `pixels`, `pixels-cheeks-and-forehead` or `pixels-close-up`.",
  })
  name?: string | null

  @Field(() => String, attribute('the camera', '; EXIF fills in blanks'))
  device?: string | null

  @Field(() => String, attribute('the room or the lighting', ''))
  environment?: string | null

  @Field(() => String, attribute('when the photo was taken, in ISO 8601', '; EXIF fills in blanks'))
  time?: string | null
}
