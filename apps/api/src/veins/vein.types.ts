import type { VeinStageName } from '@tonemark/vision'
import { Field, Int, ObjectType } from 'type-graphql'
import { FailureCount } from '../measuring/measuring.types.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import type { MatchOutcome } from './match-captures.ts'
import type { VeinOutcome } from './match-veins.ts'
import type { MatcherName } from './matchers.ts'
import type { AcquisitionFailure, DrawnStages } from './tasks.ts'
import { VeinMatcherEnum } from './vein.args.ts'

const FailureEnum = describedEnum<AcquisitionFailure>('VeinFailure', 'Why a capture gave no template.', {
  NO_FINGER: 'No finger was found.',
  NO_VEINS: 'The finger shows too little of a pattern.',
  UNREADABLE: 'The file is damaged or missing.',
})

const StageEnum = describedEnum<VeinStageName>('VeinStageName', 'A step from a capture to its template.', {
  ORIGINAL: 'The capture, in grey.',
  FINGER: "The finger's edges.",
  ALIGNED: 'Turned, so that its centre line is level.',
  REGION: 'The region of interest.',
  EMPHASIS: 'After high-frequency emphasis.',
  GABOR: 'After the circular Gabor filter.',
  CLAHE: 'After local histogram equalisation.',
  PATTERN: 'What the matcher takes from it.',
})

@ObjectType({ description: 'One step, as a picture.' })
class VeinStage {
  @Field(() => StageEnum, { description: 'Which step.' })
  name!: VeinStageName

  @Field(() => String, { description: 'A PNG, as a `data:` URL.' })
  url!: string
}

@ObjectType({ description: 'How one matcher sees one capture.' })
export class VeinPreparation implements DrawnStages {
  @Field(() => [VeinStage], { description: 'In order. With a failure, those before it.' })
  stages!: VeinStage[]

  @Field(() => FailureEnum, { nullable: true, description: 'Null if it gives a template.' })
  failure!: AcquisitionFailure | null

  @Field(() => String, { nullable: true, description: 'The failure in words.' })
  reason!: string | null
}

@ObjectType({ description: 'The images that failed for one reason.' })
class VeinFailureCount extends FailureCount {
  @Field(() => FailureEnum, { description: 'The reason.' })
  failure!: AcquisitionFailure
}

@ObjectType({ description: "How many of a dataset's photos one matcher has acquired." })
export class VeinTally {
  @Field(() => Int, { description: 'Images with pixels.' })
  photos!: number

  @Field(() => Int, { description: 'Those that gave a template.' })
  measured!: number

  @Field(() => Int, { description: 'Those not yet tried.' })
  pending!: number

  @Field(() => [VeinFailureCount], { description: 'The failures to acquire, the commonest reason first.' })
  failures!: VeinFailureCount[]
}

@ObjectType({ description: 'What a match would compare, if every capture is acquired.' })
export class VeinPlan {
  @Field(() => Int, { description: 'One for each distinct file.' })
  captures!: number

  @Field(() => Int, { description: 'The people whose they are.' })
  subjects!: number

  @Field(() => Int, { description: 'Distinct subjects and values of `instance`.' })
  fingers!: number

  @Field(() => Int, { description: 'Pairs of one finger.' })
  mated!: number

  @Field(() => Int, { description: 'All other pairs.' })
  nonMated!: number

  @Field(() => String, { nullable: true, description: 'Why LightCNN cannot learn from these. Null if it can.' })
  foldProblem!: string | null

  @Field(() => [String], { description: 'What a curator should check.' })
  warnings!: string[]
}

@ObjectType({ description: 'What one matcher did.' })
class VeinSetSummary implements MatchOutcome {
  @Field(() => String, { description: "The score set's name." })
  name!: string

  @Field(() => VeinMatcherEnum, { description: 'Which.' })
  matcher!: MatcherName

  @Field(() => Int, { description: 'How many files it opened. The others had a template or a failure already.' })
  opened!: number

  @Field(() => Int, { description: 'The captures that gave no template, and so are in no comparison.' })
  failuresToAcquire!: number

  @Field(() => [String], { description: 'The keys of the first five.' })
  failedExamples!: string[]

  @Field(() => Boolean, { description: 'False if the set held this match already.' })
  changed!: boolean

  @Field(() => [String], { description: 'What a curator should check in its scores.' })
  warnings!: string[]
}

@ObjectType({ description: 'What a `matchVeins` job did.' })
export class VeinSummary implements VeinOutcome {
  @Field(() => Int, { description: 'One for each distinct file.' })
  captures!: number

  @Field(() => [VeinSetSummary], { description: 'One for each matcher.' })
  sets!: VeinSetSummary[]

  @Field(() => [String], { description: 'What a curator should check in the captures.' })
  warnings!: string[]
}
