import type { Point } from '@tonemark/vision'
import { ArgsType, Field, Float, InputType, Int, ObjectType } from 'type-graphql'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import type { ConditionAttributes } from './conditions.ts'
import type { MeasuringState } from './outcomes.ts'

export const MeasuringStateEnum = describedEnum<MeasuringState>('MeasuringState', 'How far a photo has come.', {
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

@ObjectType()
export abstract class FailureCount {
  @Field(() => Int, { description: 'How many images.' })
  count!: number

  @Field(() => [String], { description: 'The keys of the first five.' })
  examples!: string[]
}

@ObjectType()
export abstract class PhotoTally {
  @Field(() => Int, { description: 'Images with pixels.' })
  photos!: number

  @Field(() => Int, { description: 'Those that gave a colour.' })
  measured!: number

  @Field(() => Int, { description: 'Those not yet tried.' })
  pending!: number
}

@ObjectType()
export abstract class MeasuringSummary {
  @Field(() => String, { description: "The reading set's name. It exists once a photo has given a colour." })
  set!: string

  @Field(() => Int, { description: 'How many files this run opened. The others had been measured before.' })
  opened!: number

  @Field(() => Boolean, { description: 'Whether the reading set changed.' })
  changed!: boolean

  @Field(() => [String], { description: 'What a curator should check.' })
  warnings!: string[]
}

const attribute = (what: string, otherwise: string): { nullable: true; description: string } => ({
  nullable: true,
  description: `The image attribute that holds ${what}. By default one of this argument's name${otherwise}.`,
})

@ArgsType()
export abstract class ConditionArgs implements ConditionAttributes {
  @Field(() => String, attribute('the camera', '; EXIF fills in blanks'))
  device?: string | null

  @Field(() => String, attribute('the room or the lighting', ''))
  environment?: string | null

  @Field(() => String, attribute('when the photo was taken, in ISO 8601', '; EXIF fills in blanks'))
  time?: string | null
}
