import { Args, ArgsType, Field, Float, Int, ObjectType } from 'type-graphql'
import { z } from 'zod'
import type { Snapshot } from '../analysis/snapshot.ts'
import { type Connection, connectionOf, numericCursor, PageArgs, pageOf } from '../platform/graphql/connection.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { validate } from '../platform/validate.ts'
import { SkinColour } from './colour.types.ts'
import { DEFAULT_REPEAT_LIMIT, deviationsOf, groundTruthOf, type SubjectTruth } from './ground-truth.ts'
import { type Readings, type ReadingSet, readingsOf, withdrawnReadingsOf } from './reading-sets.ts'
import { ReadingConnection, ReadingType } from './reading.types.ts'

export const ReadingOrigin = describedEnum('ReadingOrigin', 'What a colour was measured from.', {
  COLORIMETER: 'An instrument on the skin, with its own light.',
  IMAGE: 'A photo, so that it depends on the camera and the light as well as on the skin.',
})

const LISTED_NAMES = 200
const limitRule = z.number().min(0, 'must be at least 0')

@ObjectType({ description: 'Where a reading set came from.' })
class ReadingProvenance {
  @Field(() => String, { nullable: true, description: 'What a paper should say of how they were taken.' })
  note!: string | null

  @Field(() => String, { nullable: true, description: 'The file that it was first imported from.' })
  fileName!: string | null

  @Field(() => String, { description: 'Who put it into Tonemark.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When they did.' })
  recordedAt!: Date
}

@ObjectType({ description: "The mean of a subject's readings at the chosen sites, left and right together." })
class GroundTruth extends SkinColour {
  constructor(
    readonly place: number,
    subject: string,
    truth: SubjectTruth,
  ) {
    super(truth.lab)
    this.subject = subject
    this.readingCount = truth.readingCount
    this.flaggedCount = truth.flaggedCount
  }

  @Field(() => String, { description: "The subject's key." })
  subject: string

  @Field(() => Int, { description: 'The readings in the mean.' })
  readingCount: number

  @Field(() => Int, { description: 'Those whose `deviation` is above the limit. They count until they are withdrawn.' })
  flaggedCount: number
}

const GroundTruthConnection = connectionOf(GroundTruth, 'GroundTruth')

@ArgsType()
class ReadingListArgs extends PageArgs {
  @Field(() => String, { nullable: true, description: 'Only those of the subject with this key.' })
  subject?: string | null

  @Field(() => String, { nullable: true, description: 'Only those of the image with this key.' })
  image?: string | null

  @Field(() => Float, { nullable: true, description: 'Only repeats whose `deviation` is above this.' })
  deviationAbove?: number | null

  @Field(() => Boolean, { defaultValue: false, description: 'List the withdrawn ones instead.' })
  withdrawn!: boolean
}

@ArgsType()
class GroundTruthArgs extends PageArgs {
  @Field(() => [String], { nullable: true, description: 'The sites to average. By default, all.' })
  sites?: string[] | null

  @Field(() => Float, {
    defaultValue: DEFAULT_REPEAT_LIMIT,
    description: 'The `deviation` above which a repeat is flagged.',
  })
  limit!: number

  @Field(() => String, { nullable: true, description: 'Only subjects whose key holds this text, in any case.' })
  search?: string | null
}

/** A page of the places in a cached list that `wanted` takes. */
function pageOfPlaces<Node>(
  page: PageArgs,
  length: number,
  wanted: (place: number) => boolean,
  node: { make(place: number): Node; placeOf(node: Node): number },
): Promise<Connection<Node>> {
  const places = Int32Array.from({ length }, (_, place) => place).filter(wanted)
  return pageOf(page, {
    count: () => places.length,
    cursorOf: (made) => String(node.placeOf(made)),
    async fetch(take, after) {
      const last = numericCursor(after) ?? -1
      return Array.from(places.filter((place) => place > last).subarray(0, take), node.make)
    },
  })
}

@ObjectType('ReadingSet', { description: 'A named series of measured skin colours, of one origin.' })
export class ReadingSetType {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly set: ReadingSet,
  ) {
    this.name = set.name
    this.origin = set.origin
    this.method = set.method
    this.provenance = set
  }

  @Field(() => String, { description: 'What analyses take as `readings`.' })
  name: string

  @Field(() => ReadingOrigin, { description: 'What its colours were measured from.' })
  origin: keyof typeof ReadingOrigin

  @Field(() => String, { nullable: true, description: 'How Tonemark measured the pixels. Null for other readings.' })
  method: string | null

  @Field(() => ReadingProvenance, { description: 'Where it came from.' })
  provenance: ReadingProvenance

  @Field(() => Int, { description: 'Its readings, without the withdrawn.' })
  async count(): Promise<number> {
    return (await this.columns()).l.length
  }

  @Field(() => Int, { description: 'Subjects with a reading.' })
  subjectCount(): Promise<number> {
    return this.distinct('subject')
  }

  @Field(() => Int, { description: 'Images with a reading.' })
  imageCount(): Promise<number> {
    return this.distinct('image')
  }

  @Field(() => [String], { description: `The body sites that it names, up to ${LISTED_NAMES}.` })
  async sites(): Promise<string[]> {
    return (await this.columns()).site.dictionary.slice(0, LISTED_NAMES)
  }

  @Field(() => [String], { description: `The devices that it names, up to ${LISTED_NAMES}.` })
  async devices(): Promise<string[]> {
    return (await this.columns()).device.dictionary.slice(0, LISTED_NAMES)
  }

  @Field(() => [String], { description: `The environments that it names, up to ${LISTED_NAMES}.` })
  async environments(): Promise<string[]> {
    return (await this.columns()).environment.dictionary.slice(0, LISTED_NAMES)
  }

  @Field(() => ReadingConnection, {
    description: 'Its readings, by subject, image, site, side, time and repeat.',
    complexity: SCAN_COST,
  })
  async readings(@Args(() => ReadingListArgs) args: ReadingListArgs): Promise<Connection<ReadingType>> {
    const { snapshot, set } = this
    const { subject, image, withdrawn } = args
    const above = validate(limitRule.nullish(), args.deviationAbove, 'deviationAbove')
    const readings = await (withdrawn ? withdrawnReadingsOf : readingsOf)(snapshot, set)
    const deviations = above == null || withdrawn ? [] : await deviationsOf(snapshot, set)
    const [subjects, images] = [await snapshot.units('SUBJECT'), await snapshot.units('IMAGE')]
    const wanted = (at: number): boolean =>
      (subject == null || subjects.keys[readings.subject[at]!] === subject) &&
      (image == null || images.keys[readings.image[at]!] === image) &&
      (above == null || deviations[at]! > above)
    return pageOfPlaces(args, readings.l.length, wanted, {
      make: (at) => new ReadingType(snapshot, set, readings, at, withdrawn),
      placeOf: ({ at }) => at,
    })
  }

  @Field(() => GroundTruthConnection, {
    description: "Each subject's mean colour, by key. It is a ground truth only where the origin is a colorimeter.",
    complexity: SCAN_COST,
  })
  async groundTruth(@Args(() => GroundTruthArgs) args: GroundTruthArgs): Promise<Connection<GroundTruth>> {
    const truths = await groundTruthOf(
      this.snapshot,
      this.set,
      args.sites ?? [],
      validate(limitRule, args.limit, 'limit'),
    )
    const { keys } = await this.snapshot.units('SUBJECT')
    const search = args.search?.toLowerCase() ?? ''
    const keyAt = (place: number): string => keys[truths[place]!.subject]!
    return pageOfPlaces(args, truths.length, (place) => keyAt(place).toLowerCase().includes(search), {
      make: (place) => new GroundTruth(place, keyAt(place), truths[place]!),
      placeOf: ({ place }) => place,
    })
  }

  private columns(): Promise<Readings> {
    return readingsOf(this.snapshot, this.set)
  }

  private async distinct(unit: 'subject' | 'image'): Promise<number> {
    const counted = await this.snapshot.cached(`reading ${unit}s ${this.set.id}`, async () => ({
      count: new Set((await this.columns())[unit]).add(-1).size - 1,
    }))
    return counted.count
  }
}
