import { Field, Float, Int, ObjectType } from 'type-graphql'
import type { Snapshot, Values } from '../analysis/snapshot.ts'
import { connectionOf } from '../platform/graphql/connection.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { SkinColour } from './colour.types.ts'
import { deviationsOf, labAt } from './ground-truth.ts'
import type { Readings, ReadingSet } from './reading-sets.ts'

export const BodySide = describedEnum('BodySide', 'A side of the body.', {
  LEFT: "The subject's own left.",
  RIGHT: "The subject's own right.",
})

const recorded = (value: number | undefined): number | null => (Number.isNaN(value) ? null : value!)

/** `readings` is `readingsOf` the set, or `withdrawnReadingsOf` it, and `at` an index into them. */
@ObjectType('Reading', { description: 'One measured colour of skin.' })
export class ReadingType extends SkinColour {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly readingSet: ReadingSet,
    private readonly readings: Readings,
    readonly at: number,
    withdrawn = false,
  ) {
    super(labAt(readings, at))
    const text = ({ codes, dictionary }: Values): string | null => dictionary[codes[at]!] ?? null
    this.set = readingSet.name
    this.number = readings.number[at]!
    this.site = text(readings.site)
    this.side = text(readings.side)
    this.repeat = readings.repeat[at]!
    this.device = text(readings.device)
    this.environment = text(readings.environment)
    this.time = Number.isNaN(readings.time[at]) ? null : new Date(readings.time[at]!)
    this.srgb = Number.isNaN(readings.red[at]) ? null : [readings.red[at]!, readings.green[at]!, readings.blue[at]!]
    this.melanin = recorded(readings.melanin[at])
    this.erythema = recorded(readings.erythema[at])
    this.background = recorded(readings.background[at])
    this.clipping = recorded(readings.clipping[at])
    this.withdrawn = withdrawn
  }

  @Field(() => String, { description: "The reading set's name." })
  set: string

  @Field(() => Int, { description: 'Names it within the set, as `withdrawReading` needs.' })
  number: number

  @Field(() => String, {
    nullable: true,
    description: "Its subject's key. For an image's reading, the image's subject.",
  })
  async subject(): Promise<string | null> {
    return (await this.snapshot.units('SUBJECT')).keys[this.readings.subject[this.at]!] ?? null
  }

  @Field(() => String, { nullable: true, description: 'The key of the image that it was taken from.' })
  async image(): Promise<string | null> {
    return (await this.snapshot.units('IMAGE')).keys[this.readings.image[this.at]!] ?? null
  }

  @Field(() => String, { nullable: true, description: 'Where on the body.' })
  site: string | null

  @Field(() => BodySide, { nullable: true, description: 'On which side.' })
  side: string | null

  @Field(() => Int, { description: 'Which of the repeats at that site and side.' })
  repeat: number

  @Field(() => String, { nullable: true, description: 'The instrument, or the camera.' })
  device: string | null

  @Field(() => String, { nullable: true, description: 'The room or the lighting.' })
  environment: string | null

  @Field(() => Date, { nullable: true, description: 'When it, or its image, was taken.' })
  time: Date | null

  @Field(() => [Float], { nullable: true, description: 'Red, green and blue from 0 to 255, if it was given so.' })
  srgb: number[] | null

  @Field(() => Float, { nullable: true, description: "The instrument's melanin index." })
  melanin: number | null

  @Field(() => Float, { nullable: true, description: "The instrument's erythema index." })
  erythema: number | null

  @Field(() => Float, { nullable: true, description: "The lightness, L*, of the image's background." })
  background: number | null

  @Field(() => Float, { nullable: true, description: "The share of the skin's pixels that are clipped." })
  clipping: number | null

  @Field(() => Boolean, { description: 'Whether it was withdrawn, and so counts nowhere.' })
  withdrawn: boolean

  @Field(() => Float, {
    nullable: true,
    description:
      'CIEDE2000 from the median of the readings of its subject, site and side or, of two, from the other. Null if it is alone or withdrawn.',
  })
  async deviation(): Promise<number | null> {
    return this.withdrawn ? null : recorded((await deviationsOf(this.snapshot, this.readingSet))[this.at])
  }
}

export const ReadingConnection = connectionOf(ReadingType, 'Reading')
