import type { Move } from '@tonemark/core'
import { Args, Field, Int, ObjectType } from 'type-graphql'
import { ImageType } from '../../images/image.types.ts'
import { type Connection, connectionOf, PageArgs } from '../../platform/graphql/connection.ts'
import { rankedPage } from './key-images.ts'
import type { LabelStudy } from './study.ts'
import type { Tipping } from './tipping.ts'

@ObjectType({ description: "One step from an image's label, to a category that someone gave it." })
class Relabelling {
  @Field(() => ImageType, { description: 'The image or, where the source labels subjects, one image of the subject.' })
  image!: ImageType

  @Field(() => String, { description: "The label of the source's category." })
  from!: string

  @Field(() => String, { description: 'The label of the other.' })
  to!: string
}

const RelabellingConnection = connectionOf(Relabelling, 'Relabelling')

@ObjectType()
export abstract class TippingCount {
  constructor(private readonly tipping: Tipping) {
    const { count = null, exact = null, atLeast, candidates = null } = tipping.point ?? {}
    Object.assign(this, {
      count,
      exact,
      candidates,
      labels: tipping.labels,
      atLeast: count === null ? null : atLeast,
      message: tipping.message,
    })
  }

  @Field(() => Int, { nullable: true, description: 'Null if no way was found, or none can be sought.' })
  count!: number | null

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether it is proven that no fewer do or, with a null count, that none do. Else it is an upper bound.',
  })
  exact!: boolean | null

  @Field(() => Int, { nullable: true, description: 'A proven lower bound of `count`.' })
  atLeast!: number | null

  @Field(() => Int, {
    nullable: true,
    description: "The labels that a step could take into or out of the gap's groups.",
  })
  candidates!: number | null

  @Field(() => Int, { description: 'The images or subjects that the source puts into a group.' })
  labels!: number

  @Field(() => String, { description: 'In words, or why it cannot be sought.' })
  message!: string

  protected get moves(): Move[] {
    return this.tipping.point?.count ? this.tipping.point.moves : []
  }
}

@ObjectType({
  description:
    "How few one-step relabellings, among labels that someone gave, bring the lowest group level with the highest. They are chosen knowing the model's errors, so this is a worst case.",
})
export class TippingPoint extends TippingCount {
  constructor(
    private readonly study: LabelStudy,
    tipping: Tipping,
  ) {
    super(tipping)
  }

  @Field(() => RelabellingConnection, { description: 'Those that were counted.' })
  async relabellings(@Args(() => PageArgs) page: PageArgs): Promise<Connection<Relabelling>> {
    const { study, moves } = this
    const { label } = await study.relabelling()
    const nameOf = (category: number): string => study.source.scale.categories[category]!.label
    const positions = Int32Array.from(moves, ({ image }) => study.audit.images.members[image]!)
    return rankedPage(study, positions, page, (image, rank) => ({
      image,
      from: nameOf(label[moves[rank]!.image]!),
      to: nameOf(moves[rank]!.category),
    }))
  }
}
