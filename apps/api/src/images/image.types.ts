import { UNLABELLED } from '@tonemark/core'
import DataLoader from 'dataloader'
import { Arg, Field, InputType, Int, ObjectType, registerEnumType } from 'type-graphql'
import { OF_DESCRIPTION } from '../analysis/filter.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Unit } from '../analysis/unit.ts'
import { AttributeValue, attributeValues } from '../attributes/attribute-values.ts'
import type { ImageFile } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import { connectionOf } from '../platform/graphql/connection.ts'
import { imagePredictions, PredictionType } from '../predictions/prediction-set.types.ts'
import { positionOf, type Units } from '../revisions/units.ts'
import { SubjectType } from '../subjects/subject.types.ts'
import { Label } from './label.types.ts'

/** Each is a vector in memory, and a panel may have thousands of raters. */
const MAX_NAMED_SOURCES = 250

export const ImageSize = { THUMBNAIL: 'thumbnail', FULL: 'full' } as const
export type ImageSize = (typeof ImageSize)[keyof typeof ImageSize]
registerEnumType(ImageSize, { name: 'ImageSize', description: 'The sizes in which an image is served.' })

@InputType({ description: 'At most one of `source`, `attribute` and `subject`; with none, by key. Blanks come last.' })
export class ImageOrder {
  @Field(() => String, { nullable: true, description: "By this source's category." })
  source?: string | null

  @Field(() => String, { nullable: true, description: "By this attribute's value, numbers by size." })
  attribute?: string | null

  @Field(() => Unit, { nullable: true, description: OF_DESCRIPTION })
  of?: Unit | null

  @Field(() => Boolean, { nullable: true, description: "By the subject's key." })
  subject?: boolean | null

  @Field(() => Boolean, { defaultValue: false, description: 'Greatest first.' })
  descending!: boolean
}

async function loadFiles({ platform, dataset }: Snapshot, ids: readonly number[]): Promise<(ImageFile | undefined)[]> {
  const files = await platform.database.sql<ImageFile>(
    'SELECT * FROM "ImageFile" WHERE "imageId" = ANY($1::int[]) AND revision <= $2 ORDER BY revision',
    [ids, dataset.revision],
  )
  const latest = new Map(files.map((file) => [file.imageId, file]))
  return ids.map((id) => latest.get(id))
}

@ObjectType('Image', { description: 'A key with attributes and labels, perhaps a subject, and perhaps pixels.' })
export class ImageType {
  constructor(
    readonly snapshot: Snapshot,
    readonly position: number,
    readonly id: number,
    key: string,
  ) {
    this.key = key
  }

  @Field(() => String, { description: 'What files call it.' })
  key: string

  @Field(() => SubjectType, { nullable: true, description: 'Whom it shows.' })
  async subject(): Promise<SubjectType | null> {
    const position = (await this.snapshot.subjectOfImage())[this.position]!
    if (position < 0) return null
    const { ids, keys } = await this.snapshot.units('SUBJECT')
    return new SubjectType(this.snapshot, ids[position]!, keys[position]!)
  }

  @Field(() => String, {
    nullable: true,
    description: 'A path on this server, which needs the same cookie or token. Null without pixels.',
  })
  async url(@Arg('size', () => ImageSize, { defaultValue: ImageSize.FULL }) size: ImageSize): Promise<string | null> {
    return (await this.file()) ? `/images/${this.id}?size=${size}` : null
  }

  @Field(() => Int, { nullable: true, description: 'In pixels of the upright original.' })
  async width(): Promise<number | undefined> {
    return (await this.file())?.width
  }

  @Field(() => Int, { nullable: true, description: 'In pixels of the upright original.' })
  async height(): Promise<number | undefined> {
    return (await this.file())?.height
  }

  @Field(() => [AttributeValue], { description: 'The attributes for which it has a value.' })
  attributes(): Promise<AttributeValue[]> {
    return attributeValues(this.snapshot, 'IMAGE', this.id)
  }

  @Field(() => [Label], {
    description: 'From every source that labels it or its subject, or only from those named, which may be raters.',
  })
  async labels(@Arg('sources', () => [String], { nullable: true }) names?: string[] | null): Promise<Label[]> {
    const { snapshot } = this
    const distinct = names && [...new Set(names)]
    if (distinct && distinct.length > MAX_NAMED_SOURCES) {
      throw new Refusal('LIMIT_EXCEEDED', `Name at most ${MAX_NAMED_SOURCES} sources.`, { field: 'sources' })
    }
    const sources = distinct
      ? await Promise.all(distinct.map((name) => snapshot.source(name, 'sources')))
      : await snapshot.sources()
    const vectors = await Promise.all(sources.map((source) => snapshot.imageLabels(source)))
    return sources.flatMap((source, index) => {
      const label = vectors[index]![this.position]!
      return label === UNLABELLED ? [] : new Label(snapshot, source, this.id, label)
    })
  }

  @Field(() => [PredictionType], { description: 'From every prediction set that has it.' })
  predictions(): Promise<PredictionType[]> {
    return imagePredictions(this.snapshot, this.position)
  }

  private file(): Promise<ImageFile | undefined> {
    const { snapshot } = this
    return snapshot
      .once('files', () => new DataLoader((ids: readonly number[]) => loadFiles(snapshot, ids)))
      .load(this.id)
  }
}

export const ImageConnection = connectionOf(ImageType, 'Image')

/** Null for an image that came after the snapshot. */
export function imageById(snapshot: Snapshot, units: Units, id: number): ImageType | null {
  const position = positionOf(units, id)
  return position < 0 ? null : new ImageType(snapshot, position, id, units.keys[position]!)
}
