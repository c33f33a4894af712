import type { CheckResult, VerdictKind } from '@tonemark/core'
import { Field, ObjectType } from 'type-graphql'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import type { Check, Verdict } from './verdict.ts'

const Kind = describedEnum<VerdictKind>('GapVerdictKind', 'Whether a gap survives the labels.', {
  HOLDS: "The audit's labels show a gap, and every check passes.",
  DEPENDS_ON_LABELS: 'One labelling shows a gap, and another does not confirm it.',
  NO_GAP_FOUND: 'No labelling shows a gap, and one above `margin` is ruled out.',
  TOO_LITTLE_DATA: 'There are too few subjects to tell, or no second labelling to check a gap against.',
})

const Result = describedEnum<CheckResult>('GapCheckResult', "Whether another labelling agrees with the audit's.", {
  PASSED: 'It shows the same gap or, where the audit shows none, no gap either.',
  FAILED: 'It does not.',
  INCONCLUSIVE: 'It covers too few of the images to tell.',
})

@ObjectType('GapCheck', { description: 'One other labelling by which a finding was tried.' })
class CheckType implements Check {
  @Field(() => String, { description: 'Which labelling.' })
  name!: string

  @Field(() => Result, { description: 'How it came out.' })
  result!: CheckResult

  @Field(() => String, { description: 'Its figures, in words.' })
  message!: string
}

@ObjectType('GapVerdict', { description: 'Whether a gap survives the labels, by a fixed rule.' })
export class VerdictType implements Verdict {
  @Field(() => Kind, { description: 'Its kind.' })
  kind!: VerdictKind

  @Field(() => String, { description: 'In plain words. The first sentence can stand alone.' })
  message!: string

  @Field(() => [CheckType], { description: 'What it rests on.' })
  checks!: Check[]
}
