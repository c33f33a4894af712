import { ArgsType, Field, Float, InputType } from 'type-graphql'
import { z } from 'zod'
import type { BodySide as Side } from '../generated/prisma/enums.ts'
import { nameRule } from '../platform/validate.ts'
import { rangeRule } from './ranges.ts'
import { BodySide } from './reading.types.ts'

const MAX_ENTERED = 200

@InputType({ description: 'A colour in CIELAB, under D65.' })
class LabInput {
  @Field(() => Float, { description: 'From 0 to 100.' })
  l!: number

  @Field(() => Float, { description: 'From -128 to 127.' })
  a!: number

  @Field(() => Float, { description: 'From -128 to 127.' })
  b!: number
}

@InputType({ description: 'One reading of a colorimeter.' })
class ReadingInput {
  @Field(() => LabInput, { nullable: true, description: 'The colour. Give this or `srgb`.' })
  lab?: LabInput | null

  @Field(() => [Float], { nullable: true, description: 'Red, green and blue, from 0 to 255.' })
  srgb?: number[] | null

  @Field(() => String, { nullable: true, description: 'Where on the body.' })
  site?: string | null

  @Field(() => BodySide, { nullable: true, description: 'On which side.' })
  side?: Side | null

  @Field(() => Float, { nullable: true, description: "The instrument's melanin index." })
  melanin?: number | null

  @Field(() => Float, { nullable: true, description: "The instrument's erythema index." })
  erythema?: number | null
}

@ArgsType()
export class EnterReadingsArgs {
  @Field(() => String, { defaultValue: 'colorimeter', description: 'The reading set. A missing one is created.' })
  set!: string

  @Field(() => String, { description: "The subject's key. A missing subject is created." })
  subject!: string

  @Field(() => [ReadingInput], { description: `At most ${MAX_ENTERED}. Each is the next repeat at its site and side.` })
  readings!: ReadingInput[]

  @Field(() => String, { nullable: true, description: 'The instrument.' })
  device?: string | null

  @Field(() => String, { nullable: true, description: 'The room.' })
  environment?: string | null

  @Field(() => Date, { nullable: true, description: 'When they were taken.' })
  time?: Date | null
}

const name = nameRule.normalize()

const readingRule = z
  .object({
    lab: z.object({ l: rangeRule('l'), a: rangeRule('a'), b: rangeRule('b') }).nullish(),
    srgb: z.tuple([rangeRule('red'), rangeRule('green'), rangeRule('blue')], 'must be three numbers').nullish(),
    site: name.nullish(),
    side: z.enum(BodySide).nullish(),
    melanin: rangeRule('melanin').nullish(),
    erythema: rangeRule('erythema').nullish(),
  })
  .refine(({ lab, srgb }) => !lab !== !srgb, 'give either `lab` or `srgb`')

export const entryRule = z.object({
  set: name,
  subject: name,
  readings: z.array(readingRule).min(1, 'must not be empty').max(MAX_ENTERED, `must have at most ${MAX_ENTERED}`),
  device: name.nullish(),
  environment: name.nullish(),
  time: z.date().min(new Date('1900-01-01'), 'must be after 1900').max(new Date('9000-01-01'), 'is too late').nullish(),
})
