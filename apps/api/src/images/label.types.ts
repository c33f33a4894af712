import { Field, Float, ObjectType } from 'type-graphql'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { labelProbabilities } from '../consensus/probabilities.ts'
import { CategoryType } from '../scales/scale.types.ts'

@ObjectType({ description: 'What one source says of an image.' })
export class Label {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly from: Source,
    private readonly imageId: number,
    label: number,
  ) {
    this.source = from.name
    this.category = from.scale.categories[label] ?? null
  }

  @Field(() => String, { description: "The source's name." })
  source: string

  @Field(() => CategoryType, { nullable: true, description: 'Null where the source said unknown.' })
  category: CategoryType | null

  @Field(() => [Float], {
    nullable: true,
    description:
      "Of each category, in the scale's order. A consensus model gives them. An iris model gives the shares of its pixels' votes.",
  })
  probabilities(): Promise<number[] | null> {
    return labelProbabilities(this.snapshot, this.from, this.imageId)
  }
}
