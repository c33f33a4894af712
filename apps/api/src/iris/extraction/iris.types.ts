import type { Circle, EyeEdit, EyeSide, Framing, Point } from '@tonemark/vision'
import { ArgsType, Field, ObjectType } from 'type-graphql'
import { MAX_CORNERS } from '../../measuring/drawing.ts'
import {
  ConditionArgs,
  FailureCount,
  MeasuringSummary,
  PhotoTally,
  PointType,
} from '../../measuring/measuring.types.ts'
import type { Tally } from '../../measuring/outcomes.ts'
import type { IrisFailure } from './extractions.ts'
import { CircleType, EyeSideEnum, FramingEnum, IrisFailureEnum } from './eye.types.ts'
import type { IrisOutcome, IrisRequest } from './measure-iris.ts'
import type { EyeChoice } from './one-eye.ts'

@ObjectType({ description: 'The images that failed for one reason.' })
class IrisFailureCount extends FailureCount {
  @Field(() => IrisFailureEnum, { description: 'The reason.' })
  failure!: IrisFailure
}

@ObjectType({ description: "How far the extraction of a dataset's irises has come. One eye is enough for a colour." })
export class IrisTally extends PhotoTally implements Tally<IrisFailure> {
  @Field(() => [IrisFailureCount], { description: 'The others, the commonest reason first.' })
  failures!: IrisFailureCount[]
}

@ObjectType({ description: 'What a `measureIris` job did.' })
export class IrisSummary extends MeasuringSummary implements IrisOutcome {
  @Field(() => IrisTally, { description: "All the dataset's photos, as the job left them." })
  tally!: IrisTally
}

@ArgsType()
export class MeasureIrisArgs extends ConditionArgs implements IrisRequest {
  @Field(() => FramingEnum, {
    defaultValue: FramingEnum.AUTO,
    description: 'Photos that were extracted under another framing are extracted again.',
  })
  framing!: Framing

  @Field(() => String, { nullable: true, description: "The reading set's name. By default `irises`." })
  name?: string | null
}

@ArgsType()
export class EyeArgs implements EyeChoice {
  @Field(() => String, { description: 'Its key.' })
  image!: string

  @Field(() => EyeSideEnum, { description: 'Which of its eyes.' })
  side!: EyeSide
}

@ArgsType()
export class CorrectIrisArgs extends EyeArgs implements EyeEdit {
  @Field(() => CircleType, { nullable: true, description: 'The rim of the iris. Without one, it is searched for.' })
  circle?: Circle | null

  @Field(() => [PointType], {
    nullable: true,
    description: `A part of the iris without the pupil, as a polygon of 3 to ${MAX_CORNERS} corners.`,
  })
  region?: Point[] | null
}
