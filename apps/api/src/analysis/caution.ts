import { Field, ObjectType, registerEnumType } from 'type-graphql'

export const CautionCode = {
  IMAGE_JUDGED_TYPE: 'IMAGE_JUDGED_TYPE',
  SMALL_GROUP: 'SMALL_GROUP',
  UNEVEN_MISSING: 'UNEVEN_MISSING',
  DOMINANT_CATEGORY: 'DOMINANT_CATEGORY',
  STOPPED_EARLY: 'STOPPED_EARLY',
  SYNTHETIC_DATA: 'SYNTHETIC_DATA',
  UNCONTROLLED_CAPTURE: 'UNCONTROLLED_CAPTURE',
  TYPE_FROM_COLOUR: 'TYPE_FROM_COLOUR',
  OUTDATED_LABELS: 'OUTDATED_LABELS',
  REVERSED_SCORES: 'REVERSED_SCORES',
  ONE_SIDED_THRESHOLD: 'ONE_SIDED_THRESHOLD',
  ASSUMPTION_IN_DOUBT: 'ASSUMPTION_IN_DOUBT',
  GLASSES: 'GLASSES',
  TRAINED_ON_THESE: 'TRAINED_ON_THESE',
} as const
export type CautionCode = keyof typeof CautionCode

registerEnumType(CautionCode, { name: 'CautionCode', description: 'Kinds of caution. Later releases add more.' })

@ObjectType({ description: 'A reason to read a result with care.' })
export class Caution {
  @Field(() => CautionCode, { description: 'Its kind.' })
  code!: CautionCode

  @Field(() => String, { description: 'In words, for a page or a report.' })
  message!: string
}

export const distinctCautions = (cautions: Caution[]): Caution[] => [
  ...new Map(cautions.map((caution) => [caution.message, caution])).values(),
]
