import { Field, Float, Int, ObjectType } from 'type-graphql'
import type { Snapshot } from '../analysis/snapshot.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { MAX_CLASSES } from './class-column.ts'
import { type PredictionSet, predictionSetsOf, predictionsOf } from './prediction-sets.ts'

export const PredictionKind = describedEnum('PredictionKind', 'What a model gives for an image.', {
  SCORES: 'A number that is higher for a positive. The truth is whether the image is one.',
  CLASSES: 'One of several classes. The truth is the right class.',
})

@ObjectType({ description: 'Where a prediction set came from.' })
class PredictionProvenance {
  @Field(() => [String], {
    description: 'The values of the truth that were named as positive. Empty for 0/1 and such.',
  })
  positive!: string[]

  @Field(() => [String], { description: 'Those named as negative. Empty if all others were.' })
  negative!: string[]

  @Field(() => String, { nullable: true, description: 'What a paper should say of the model.' })
  note!: string | null

  @Field(() => String, { nullable: true, description: 'The file that it was first imported from.' })
  fileName!: string | null

  @Field(() => String, { description: 'Who put it into Tonemark.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When they did.' })
  recordedAt!: Date
}

@ObjectType('PredictionSet', { description: "One model's output on images, with the truth that it is judged by." })
export class PredictionSetType {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly set: PredictionSet,
  ) {
    this.name = set.name
    this.kind = set.kind
    this.provenance = set
  }

  @Field(() => String, { description: 'What `audit` takes as `predictions`.' })
  name: string

  @Field(() => PredictionKind, { description: 'Scores or classes.' })
  kind: keyof typeof PredictionKind

  @Field(() => PredictionProvenance, { description: 'Where it came from.' })
  provenance: PredictionProvenance

  @Field(() => Int, { description: 'Images with a prediction.' })
  async count(): Promise<number> {
    return (await this.tally()).count
  }

  @Field(() => Int, { nullable: true, description: 'Those whose truth is positive. Null for classes.' })
  async positives(): Promise<number | null> {
    return this.kind === 'SCORES' ? (await this.tally()).positives : null
  }

  @Field(() => [String], { description: `Those predicted or true, at most ${MAX_CLASSES}. Empty for scores.` })
  async classes(): Promise<string[]> {
    return (await predictionsOf(this.snapshot, this.set)).classes
  }

  private tally(): Promise<{ count: number; positives: number }> {
    return this.snapshot.cached(`prediction tally ${this.set.id}`, async () => {
      const { truth } = await predictionsOf(this.snapshot, this.set)
      return { count: truth.filter((is) => is >= 0).length, positives: truth.filter((is) => is === 1).length }
    })
  }
}

@ObjectType('Prediction', { description: "One model's output on one image." })
export class PredictionType {
  @Field(() => String, { description: "The prediction set's name." })
  set!: string

  @Field(() => Float, { nullable: true, description: 'Null in a set of classes.' })
  score?: number

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether the image truly is positive. Null in a set of classes.',
  })
  positive?: boolean

  @Field(() => String, { nullable: true, description: 'Null in a set of scores.' })
  predictedClass?: string

  @Field(() => String, { nullable: true, description: 'Null in a set of scores.' })
  trueClass?: string
}

/** Of the image at this position, from every set that has it. */
export async function imagePredictions(snapshot: Snapshot, at: number): Promise<PredictionType[]> {
  const found: PredictionType[] = []
  for (const set of await predictionSetsOf(snapshot)) {
    const { score, truth, predicted, classes } = await predictionsOf(snapshot, set)
    if (truth[at]! < 0) continue
    found.push(
      set.kind === 'SCORES'
        ? { set: set.name, score: score[at], positive: truth[at] === 1 }
        : { set: set.name, predictedClass: classes[predicted[at]!], trueClass: classes[truth[at]!] },
    )
  }
  return found
}
