import { alignScales, finestAlignment } from '@tonemark/core'
import { Args, ArgsType, Ctx, Field, FieldResolver, InputType, Resolver, Root } from 'type-graphql'
import { UnknownLabels } from '../agreement/agreement.resolver.ts'
import { Filter } from '../analysis/filter.types.ts'
import { selectMembers } from '../analysis/members.ts'
import { resolveResampling } from '../analysis/resampling.ts'
import { ResamplingInput } from '../analysis/resampling.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Workload } from '../analysis/workload.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { openPanel } from '../panels/panels.ts'
import { holdsCounts, ratersOf } from '../panels/raters.ts'
import { Refusal } from '../platform/errors.ts'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { carriedCautions } from '../sources/source-cautions.ts'
import type { Question } from './question.ts'
import { NO_RATERS, selectRaters } from './rater-filter.ts'
import { RaterFilter } from './rater-filter.types.ts'
import { Reliability, reliabilityOf } from './reliability.types.ts'
import { Selection } from './selection.ts'

@ArgsType()
@InputType()
export class ReliabilityArgs {
  @Field(() => String, { description: "The panel's name." })
  panel!: string

  @Field(() => Filter, { nullable: true, description: 'Which images.' })
  where?: Filter | null

  @Field(() => RaterFilter, { nullable: true, description: 'Which raters. Those who are excluded never count.' })
  raters?: RaterFilter | null

  @Field(() => String, {
    nullable: true,
    description: 'For agreement on buckets: a name, or ranges such as `1-2,3-6`.',
  })
  grouping?: string | null

  @Field(() => UnknownLabels, { defaultValue: 'LEAVE_OUT', description: 'Whether an abstention is an answer.' })
  unknown!: keyof typeof UnknownLabels

  @Field(() => Boolean, { defaultValue: false, description: 'Keeps only the images that every rater rated.' })
  complete!: boolean

  @Field(() => Boolean, {
    defaultValue: false,
    description: "Adds experts' answers to referrals, which only disputed images have.",
  })
  referrals!: boolean

  @Field(() => ResamplingInput, { nullable: true, description: 'For the intervals.' })
  resampling?: ResamplingInput | null
}

export async function selectRatings(snapshot: Snapshot, workload: Workload, args: ReliabilityArgs): Promise<Selection> {
  const resampling = resolveResampling(args.resampling)
  const panel = await openPanel(snapshot, args.panel)
  const raters = await ratersOf(snapshot, panel)
  const countsOnly = holdsCounts(panel, raters)
  if (countsOnly && (args.complete || Object.values(args.raters ?? {}).some((condition) => condition != null))) {
    throw new Refusal('BAD_INPUT', NO_RATERS, { field: args.complete ? 'complete' : 'raters' })
  }
  const buckets = alignScales(panel.scale, panel.scale, args.grouping)
  const question: Question = {
    ...{ snapshot, workload, panel, raters, countsOnly, buckets, resampling },
    alignment: args.grouping?.trim() ? buckets : finestAlignment(panel.scale, panel.scale, buckets),
    unknownIsAnswer: args.unknown === 'AS_ANSWER',
    complete: args.complete,
    referrals: args.referrals,
    carried: await carriedCautions(snapshot, args.where),
  }
  const images = await selectMembers(snapshot, 'IMAGE', args.where)
  return Selection.of(question, images, selectRaters(raters, args.raters ?? {}))
}

@Resolver(() => DatasetType)
export class ReliabilityResolver {
  @Allow('READ')
  @FieldResolver(() => Reliability, {
    nullable: true,
    description: "How far a panel's raters agree: on categories or, with a grouping, on buckets.",
    complexity: SCAN_COST,
  })
  async reliability(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ReliabilityArgs) args: ReliabilityArgs,
  ): Promise<Reliability> {
    return reliabilityOf(await selectRatings(snapshot, Workload.of(context), args))
  }
}
