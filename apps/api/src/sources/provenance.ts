import { Field, InputType, ObjectType, registerEnumType } from 'type-graphql'
import { z } from 'zod'
import { Method } from '../generated/prisma/enums.ts'
import { proseRule } from '../platform/validate.ts'

registerEnumType(Method, {
  name: 'Method',
  description: 'How labels were obtained.',
  valuesConfig: {
    SELF_REPORT: { description: 'The subject said so.' },
    IN_PERSON: { description: 'Someone examined the subject.' },
    IMAGE_EXPERT: { description: 'Experts judged a photo.' },
    IMAGE_CROWD: { description: 'Crowd workers judged a photo.' },
    ALGORITHM: { description: 'A program judged a photo.' },
    INSTRUMENT: { description: 'A device measured the subject.' },
  },
})

export { Method }

const said = proseRule.transform((text) => text || null).nullish()
export const provenanceRule = z.object({ labelledBy: said, labelledOn: said, raters: said, disputes: said, note: said })

@InputType({ description: 'What a paper should say of its labels, as free text. An empty text clears a field.' })
@ObjectType()
export class ProvenanceInput {
  @Field(() => String, { nullable: true, description: 'Who labelled.' })
  labelledBy?: string | null

  @Field(() => String, { nullable: true, description: 'When they labelled.' })
  labelledOn?: string | null

  @Field(() => String, { nullable: true, description: 'How many raters saw each image.' })
  raters?: string | null

  @Field(() => String, { nullable: true, description: 'How disputes were settled.' })
  disputes?: string | null

  @Field(() => String, { nullable: true, description: 'Anything else, such as a citation or a licence.' })
  note?: string | null
}

@ObjectType({ description: "Where a source's labels came from. Null means not recorded." })
export class Provenance extends ProvenanceInput {
  @Field(() => Method, { description: 'How the labels were obtained.' })
  method!: Method

  @Field(() => [String], { description: 'The sources, panels or `readings/SET` that it was computed from.' })
  derivedFrom!: string[]

  @Field(() => String, { nullable: true, description: 'For labels made from readings: the correction and the scheme.' })
  derivation!: string | null

  @Field(() => String, { description: 'Who put it into Tonemark.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When they did.' })
  recordedAt!: Date

  @Field(() => String, { nullable: true, description: 'The file that it was first imported from.' })
  fileName!: string | null
}
