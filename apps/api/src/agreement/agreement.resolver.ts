import { alignScales, finestAlignment } from '@tonemark/core'
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  InputType,
  registerEnumType,
  Resolver,
  Root,
} from 'type-graphql'
import { Filter } from '../analysis/filter.types.ts'
import { selectMembers } from '../analysis/members.ts'
import { resolveResampling } from '../analysis/resampling.ts'
import { ResamplingInput } from '../analysis/resampling.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Workload } from '../analysis/workload.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { carriedCautions } from '../sources/source-cautions.ts'
import { Agreement } from './agreement.types.ts'
import { BucketShift } from './bucket-shift.types.ts'
import { SourceComparison } from './source-comparison.ts'

export const UnknownLabels = { LEAVE_OUT: 'LEAVE_OUT', AS_ANSWER: 'AS_ANSWER' } as const

registerEnumType(UnknownLabels, {
  name: 'UnknownLabels',
  description: 'What to do where a source saw a unit and could not say.',
  valuesConfig: {
    LEAVE_OUT: { description: 'Exclude the unit.' },
    AS_ANSWER: { description: 'Give unknown a last row and column. It agrees only with itself.' },
  },
})

@ArgsType()
@InputType()
export class ComparisonArgs {
  @Field(() => String, { description: 'The name of a label source.' })
  a!: string

  @Field(() => String, { description: 'The name of another. If both label subjects, subjects are compared.' })
  b!: string

  @Field(() => String, { nullable: true, description: "Of a's scale: a name, or ranges such as `1-2,3-6`." })
  grouping?: string | null

  @Field(() => String, {
    nullable: true,
    description: 'For a `b` on another scale. Without it, the grouping with the same buckets is found.',
  })
  groupingB?: string | null

  @Field(() => Filter, { nullable: true, description: 'Which units to compare.' })
  where?: Filter | null

  @Field(() => ResamplingInput, { nullable: true, description: 'For the intervals.' })
  resampling?: ResamplingInput | null
}

export async function compare(
  snapshot: Snapshot,
  workload: Workload,
  args: ComparisonArgs,
  { onCategories = false, unknownIsAnswer = false } = {},
): Promise<SourceComparison> {
  const resampling = resolveResampling(args.resampling)
  const a = await snapshot.source(args.a, 'a')
  const b = await snapshot.source(args.b, 'b')
  const unit = a.unit === 'SUBJECT' && b.unit === 'SUBJECT' ? 'SUBJECT' : 'IMAGE'
  const buckets = alignScales(a.scale, b.scale, args.grouping, args.groupingB)
  const alignment = onCategories ? finestAlignment(a.scale, b.scale, buckets) : buckets
  const carried = await carriedCautions(snapshot, args.where)
  return SourceComparison.of(
    { snapshot, workload, a, b, unit, alignment, buckets, unknownIsAnswer, resampling, carried },
    await selectMembers(snapshot, unit, args.where),
  )
}

@Resolver(() => DatasetType)
export class AgreementResolver {
  @Allow('READ')
  @FieldResolver(() => Agreement, {
    nullable: true,
    description: 'Agreement between two label sources: on categories or, with a grouping, on buckets.',
    complexity: SCAN_COST,
  })
  async agreement(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ComparisonArgs) args: ComparisonArgs,
    @Arg('unknown', () => UnknownLabels, { defaultValue: 'LEAVE_OUT' }) unknown: keyof typeof UnknownLabels,
  ): Promise<Agreement> {
    const onCategories = !args.grouping?.trim() && !args.groupingB?.trim()
    const unknownIsAnswer = unknown === 'AS_ANSWER'
    return new Agreement(await compare(snapshot, Workload.of(context), args, { onCategories, unknownIsAnswer }))
  }

  @Allow('READ')
  @FieldResolver(() => BucketShift, {
    nullable: true,
    description: "What changes bucket between two label sources. Without `grouping`, under the scale's default.",
    complexity: SCAN_COST,
  })
  async bucketShift(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => ComparisonArgs) args: ComparisonArgs,
  ): Promise<BucketShift> {
    return new BucketShift(await compare(snapshot, Workload.of(context), args))
  }
}
