import { DEFAULT_BINS, MIN_GROUP_SIZE, type Resampling } from '@tonemark/core'
import { ArgsType, Field, Float, InputType, Int } from 'type-graphql'
import { z } from 'zod'
import type { Caution } from '../analysis/caution.ts'
import { Filter, GroupBy } from '../analysis/filter.types.ts'
import { resolveResampling } from '../analysis/resampling.ts'
import { ResamplingInput } from '../analysis/resampling.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Workload } from '../analysis/workload.ts'
import { validate, whole } from '../platform/validate.ts'
import { openPredictionSet, type PredictionSet } from '../predictions/prediction-sets.ts'
import { carriedCautions } from '../sources/source-cautions.ts'

const DEFAULT_THRESHOLD = 0.5
const MAX_BINS = 100

@ArgsType()
@InputType('AuditInput', { description: 'The arguments of `Dataset.audit`.' })
export class AuditArgs {
  @Field(() => String, { description: 'The name of a prediction set.' })
  predictions!: string

  @Field(() => [GroupBy], { description: 'What makes the groups. Several are crossed.' })
  by!: GroupBy[]

  @Field(() => Float, {
    nullable: true,
    defaultValue: DEFAULT_THRESHOLD,
    description: 'A score at or above it is positive.',
  })
  threshold?: number | null

  @Field(() => Filter, { nullable: true, description: 'Which images to audit.' })
  where?: Filter | null

  @Field(() => ResamplingInput, { nullable: true, description: 'For intervals, permutations and drawn labels.' })
  resampling?: ResamplingInput | null

  @Field(() => Int, {
    nullable: true,
    defaultValue: MIN_GROUP_SIZE,
    description: 'A group with fewer subjects is listed, but stays out of gaps.',
  })
  minGroupSize?: number | null

  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_BINS,
    description: `Equal bins of confidence for ECE and its diagram, at most ${MAX_BINS}.`,
  })
  calibrationBins?: number | null
}

/** What was asked, apart from which images to count. */
export interface AuditQuestion {
  snapshot: Snapshot
  workload: Workload
  set: PredictionSet
  by: GroupBy[]
  threshold: number
  minGroupSize: number
  calibrationBins: number
  resampling: Resampling
  /** From the sources that chose these images. */
  carried: Caution[]
}

const settingsRule = z.object({ minGroupSize: whole(1, 1_000_000), calibrationBins: whole(1, MAX_BINS) })

export async function readQuestion(snapshot: Snapshot, workload: Workload, args: AuditArgs): Promise<AuditQuestion> {
  return {
    ...{ snapshot, workload, by: args.by },
    ...validate(settingsRule, {
      minGroupSize: args.minGroupSize ?? MIN_GROUP_SIZE,
      calibrationBins: args.calibrationBins ?? DEFAULT_BINS,
    }),
    threshold: args.threshold ?? DEFAULT_THRESHOLD,
    resampling: resolveResampling(args.resampling),
    carried: await carriedCautions(snapshot, args.where),
    set: await openPredictionSet(snapshot, args.predictions, 'predictions'),
  }
}
