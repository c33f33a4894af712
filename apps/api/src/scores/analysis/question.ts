import { MIN_GROUP_SIZE, type Resampling } from '@tonemark/core'
import { ArgsType, Field, InputType, Int } from 'type-graphql'
import { Filter, GroupBy } from '../../analysis/filter.types.ts'
import { resolveResampling } from '../../analysis/resampling.ts'
import { ResamplingInput } from '../../analysis/resampling.types.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { Workload } from '../../analysis/workload.ts'
import { Refusal } from '../../platform/errors.ts'
import { validate, whole } from '../../platform/validate.ts'
import { openScoreSet, type ScoreSet } from '../score-sets.ts'

@ArgsType()
@InputType('ScoreAnalysisInput', { description: 'The arguments of `Dataset.scoreAnalysis`.' })
export class ScoreArgs {
  @Field(() => String, { description: 'The name of a score set.' })
  scores!: string

  @Field(() => [GroupBy], {
    nullable: true,
    description: 'What makes the groups. Several are crossed. Without any, there are only overall figures.',
  })
  by?: GroupBy[] | null

  @Field(() => Filter, { nullable: true, description: 'Which samples to count. A comparison needs both of its own.' })
  where?: Filter | null

  @Field(() => ResamplingInput, { nullable: true, description: 'For intervals, permutations and drawn labels.' })
  resampling?: ResamplingInput | null

  @Field(() => Int, {
    nullable: true,
    defaultValue: MIN_GROUP_SIZE,
    description: 'A group with fewer subjects is listed, but stays out of gaps.',
  })
  minGroupSize?: number | null

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether each sample of a comparison is a probe for the other, in identification and in the FMR matrix. By default, only if the set compares nearly every pair of its samples, and hardly any twice.',
  })
  eitherWay?: boolean | null
}

export interface ScoreQuestion {
  snapshot: Snapshot
  workload: Workload
  set: ScoreSet
  by: GroupBy[]
  /** Null if it sets no condition. */
  where: Filter | null
  minGroupSize: number
  eitherWay: boolean
  resampling: Resampling
}

const hasConditions = ({ attributes, labels, keys, subjects, keyContains, hasPixels }: Filter): boolean =>
  Boolean(attributes?.length || labels?.length || keys || subjects || keyContains || hasPixels != null)

/** The share of pairs that a run of all against all may lack, and the share that it may repeat. */
const STRAY_PAIRS = 0.1

/** `failed` includes the comparisons of samples that never got a score, and those samples are not in the set. */
function hasEachPairOnce({ mated, nonMated, failed, repeated, samples }: ScoreSet): boolean {
  const [scored, possible] = [mated + nonMated - repeated, (samples * (samples - 1)) / 2]
  // Probes against a separate gallery make at most this many pairs.
  const isSearch = scored <= samples ** 2 / 4
  return samples > 0 && !isSearch && scored + failed >= (1 - STRAY_PAIRS) * possible && repeated <= STRAY_PAIRS * scored
}

export async function readScoreQuestion(
  snapshot: Snapshot,
  workload: Workload,
  args: ScoreArgs,
): Promise<ScoreQuestion> {
  const set = await openScoreSet(snapshot, args.scores)
  const by = args.by ?? []
  const where = args.where && hasConditions(args.where) ? args.where : null
  if (set.samples === 0 && (by.length > 0 || where)) {
    const message = `"${set.name}" came as plain lists, which name no samples, so it cannot be grouped or filtered.`
    throw new Refusal('BAD_INPUT', message, { field: by.length > 0 ? 'by' : 'where' })
  }
  return {
    ...{ snapshot, workload, set, by, where },
    minGroupSize: validate(whole(1, 1_000_000), args.minGroupSize ?? MIN_GROUP_SIZE, 'minGroupSize'),
    eitherWay: args.eitherWay ?? hasEachPairOnce(set),
    resampling: resolveResampling(args.resampling),
  }
}
