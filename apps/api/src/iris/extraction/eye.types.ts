import { type Chromaticity, chromaticityOf, labToHex, type Srgb, srgbToLab } from '@tonemark/core'
import type { Circle, EyeEdit, EyeFrame, EyeSide, Framing, IrisStageName, Point } from '@tonemark/vision'
import { Field, Float, InputType, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { PointType } from '../../measuring/measuring.types.ts'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import { LabType } from '../../readings/colour.types.ts'
import type { KeptEye } from './extract-photo.ts'
import { type Extraction, eyesOf, failureOf, type IrisFailure } from './extractions.ts'
import { withdrawnEyes } from './iris-sets.ts'

export const FramingEnum = describedEnum<Framing>('Framing', 'What a photo shows.', {
  AUTO: 'A face if one is found, and otherwise a close-up.',
  FACE: 'One face.',
  CLOSE_UP: 'One eye.',
})

export const EyeSideEnum = describedEnum<EyeSide>('EyeSide', 'Which eye of a photo.', {
  LEFT: "The person's own left.",
  RIGHT: "The person's own right.",
  SINGLE: 'The one in a close-up.',
})

export const IrisFailureEnum = describedEnum<IrisFailure>('IrisFailure', 'Why a photo or an eye gave no colour.', {
  NO_FACE: 'No face was found.',
  SEVERAL_FACES: 'More than one face was found.',
  GREYSCALE: 'The photo has no colour.',
  UNREADABLE: 'The file is damaged or missing.',
  CLOSED: 'The eye looks closed.',
  NO_IRIS: 'No iris was found.',
  TOO_SMALL: 'The iris has too few pixels.',
})

const StageEnum = describedEnum<IrisStageName>('IrisStageName', 'The steps of extraction, in order.', {
  ORIGINAL: 'The eye, 200 pixels wide.',
  GREY: 'In grey.',
  FILLED: 'With reflections filled.',
  EDGES: 'Its vertical edges.',
  CLEANED: 'The edges after clean-up, with the circle.',
  IRIS: 'What lies in the circle or the region.',
  REFLECTIONS: 'The reflections in it.',
  FINAL: 'The pixels that are kept.',
})

@ObjectType({ description: 'A picture of one step of extraction.' })
export class IrisStage {
  @Field(() => StageEnum, { description: 'Which step.' })
  name!: IrisStageName

  @Field(() => String, { description: "A PNG of the eye's frame, as a `data:` URL." })
  url!: string
}

@ObjectType('Circle', { description: 'In pixels of the upright original.' })
@InputType('CircleInput', { description: 'In pixels of the upright original.' })
export class CircleType extends PointType implements Circle {
  @Field(() => Float, { description: 'From the centre to the rim.' })
  radius!: number
}

@ObjectType('EyeFrame', { description: 'A rectangle, in pixels of the upright original.' })
class EyeFrameType implements EyeFrame {
  @Field(() => Int, { description: "From the photo's left edge." })
  left!: number

  @Field(() => Int, { description: "From the photo's top edge." })
  top!: number

  @Field(() => Int, { description: 'Across.' })
  width!: number

  @Field(() => Int, { description: 'Down.' })
  height!: number
}

@ObjectType('Chromaticity', { description: 'A colour without its brightness, from 8-bit sRGB.' })
export class ChromaticityType implements Chromaticity {
  @Field(() => Float, { description: 'R / (R + G + B).' })
  r!: number

  @Field(() => Float, { description: 'G / (R + G + B).' })
  g!: number
}

@ObjectType({ description: 'The colour of a part of an eye, as the photo has it.' })
class EyeColour {
  constructor(colour: Srgb) {
    this.lab = srgbToLab(colour)
    this.hex = labToHex(this.lab)
    this.chromaticity = chromaticityOf(colour)
  }

  @Field(() => LabType, { description: 'The colour.' })
  lab: LabType

  @Field(() => String, { description: 'In sRGB, such as `#6b4226`.' })
  hex: string

  @Field(() => ChromaticityType, { nullable: true, description: 'Null for pure black.' })
  chromaticity: Chromaticity | null
}

@ObjectType('Eye', { description: 'One eye of a photo: its iris, or the reason for none.' })
class EyeType {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly position: number,
    eye: KeptEye,
    edit: EyeEdit = {},
  ) {
    const found = eye.failure ? null : eye
    this.side = eye.side
    this.frame = eye.frame
    this.failure = eye.failure
    this.reason = eye.failure ? eye.reason : null
    this.circle = found?.circle ?? null
    this.circleDrawn = Boolean(edit.circle)
    this.region = edit.region ?? null
    this.overlap = found?.overlap ?? null
    this.reflections = found?.reflections ?? null
    this.colour = found && new EyeColour(found.colour)
    this.sclera = found?.sclera ? new EyeColour(found.sclera) : null
  }

  @Field(() => EyeSideEnum, { description: 'Which one.' })
  side: EyeSide

  @Field(() => EyeFrameType, { description: 'The part of the photo that was searched, and that the stages show.' })
  frame: EyeFrame

  @Field(() => IrisFailureEnum, { nullable: true, description: 'Why there is no colour.' })
  failure: IrisFailure | null

  @Field(() => String, { nullable: true, description: 'The failure, in words.' })
  reason: string | null

  @Field(() => CircleType, { nullable: true, description: 'The rim of the iris.' })
  circle: Circle | null

  @Field(() => Boolean, { description: 'Whether a curator set the circle.' })
  circleDrawn: boolean

  @Field(() => [PointType], {
    nullable: true,
    description: 'The polygon that a curator drew, which replaces the circle.',
  })
  region: Point[] | null

  @Field(() => Float, {
    nullable: true,
    description: 'The share of the circle that lies on edges. Null if it was corrected.',
  })
  overlap: number | null

  @Field(() => Float, { nullable: true, description: 'The share of the iris that was masked as reflections.' })
  reflections: number | null

  @Field(() => EyeColour, {
    nullable: true,
    description: "The mean of the middle half of the iris's pixels, by brightness.",
  })
  colour: EyeColour | null

  @Field(() => EyeColour, {
    nullable: true,
    description: 'The white of the eye. Null if too little is seen, or it is clipped.',
  })
  sclera: EyeColour | null

  @Field(() => Boolean, { description: 'Whether its reading is withdrawn. Then nothing uses the eye.' })
  async withdrawn(): Promise<boolean> {
    return (await withdrawnEyes(this.snapshot))(this.position, this.side)
  }
}

@ObjectType({ description: 'What extraction found in one photo.' })
export class IrisMeasurement {
  constructor(snapshot: Snapshot, position: number, { result, edits }: Extraction) {
    const failed = failureOf(result)
    this.version = result.version
    this.framing = result.failure ? null : result.framing
    this.glasses = result.failure ? null : result.glasses
    this.failure = failed?.failure ?? null
    this.reason = failed?.reason ?? null
    this.eyes = eyesOf(result).map((eye) => new EyeType(snapshot, position, eye, edits[eye.side]))
  }

  @Field(() => Int, { description: "The method's version." })
  version: number

  @Field(() => FramingEnum, {
    nullable: true,
    description: 'What the photo was taken for. Null if no eye was searched.',
  })
  framing: Framing | null

  @Field(() => [EyeType], { description: 'Two for a face, and one for a close-up.' })
  eyes: EyeType[]

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether the bridge of glasses was found. Null without a face.',
  })
  glasses: boolean | null

  @Field(() => IrisFailureEnum, { nullable: true, description: 'Set if no eye gave a colour.' })
  failure: IrisFailure | null

  @Field(() => String, { nullable: true, description: 'The failure, in words.' })
  reason: string | null

  @Field(() => [Caution], { description: 'What its colours should be read with.' })
  cautions(): Caution[] {
    const message = 'The person seems to wear glasses, which shift the colour of an iris.'
    return this.glasses ? [{ code: 'GLASSES', message }] : []
  }
}
