import { Field, Int, ObjectType } from 'type-graphql'

@ObjectType({ description: 'How much of one kind of data an erasure would reach.' })
export class ErasureCount {
  @Field(() => String, { description: 'A stable name, such as `images` or `ratings`.' })
  kind!: string

  @Field(() => String, { description: 'What is counted, and what becomes of it.' })
  description!: string

  @Field(() => Int, { description: 'Values that later ones replaced are included.' })
  count!: number
}

@ObjectType({ description: 'What erasing a subject would do.' })
export class ErasurePreview {
  @Field(() => [ErasureCount], { description: 'Only the kinds that the subject has.' })
  counts!: ErasureCount[]

  @Field(() => Int, { description: 'Their photos that would stay, because another image has the same bytes.' })
  sharedPhotos!: number
}
