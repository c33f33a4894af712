import { clusterSteps, entryOf, type Interval } from '@tonemark/core'
import { Field, Int, ObjectType } from 'type-graphql'
import { lacking, LazyEstimate, lazyEstimate } from '../../analysis/estimate.ts'
import type { OperatingPoint } from './operating-point.ts'

@ObjectType({ description: 'The non-mated comparisons of one group with another, or with itself.' })
export class FmrCell {
  @Field(() => String, { description: "The probes' group." })
  probe!: string

  @Field(() => String, { description: "The references' group." })
  reference!: string

  @Field(() => Int, { description: 'How many there are.' })
  nonMated!: number

  @Field(() => Int, { description: 'How many of them match.' })
  falseMatches!: number

  @Field(() => LazyEstimate, { description: 'Their share.' })
  fmr!: LazyEstimate
}

/** Row by row. */
export async function fmrMatrix({ scores, threshold }: OperatingPoint): Promise<FmrCell[]> {
  const groups = scores.groupsToPair()
  if (groups.length === 0) return []
  const { partition } = scores
  const { workload, eitherWay, resampling } = scores.question
  const sample = await partition.sample()
  const matchesAt = (at: number): Promise<Int32Array> =>
    partition.kept(`matches ${eitherWay} ${at}`, () =>
      workload.run({ name: 'matchesBetween', args: [sample, eitherWay, at] }, partition.stepsPerPass),
    )
  const [totals, matches] = await Promise.all([matchesAt(-Infinity), matchesAt(threshold)])
  const intervals = (): Promise<(Interval | null)[]> =>
    partition.kept(`matrix ${JSON.stringify([eitherWay, threshold, resampling])}`, () => {
      const steps = totals.reduce(
        (sum, total) => sum + (total && clusterSteps(total, 2, resampling)),
        partition.stepsPerPass,
      )
      return workload.run({ name: 'fmrMatrixIntervals', args: [sample, eitherWay, threshold, resampling] }, steps)
    })

  return groups.flatMap((probe) =>
    groups.map((reference) => {
      const entry = entryOf(probe.index, reference.index, partition.groups, eitherWay)
      const [nonMated, falseMatches] = [totals[entry]!, matches[entry]!]
      const fmr =
        nonMated === 0
          ? lacking('There is no non-mated comparison.')
          : lazyEstimate(falseMatches / nonMated, async () => (await intervals())[entry])
      return { probe: probe.name, reference: reference.name, nonMated, falseMatches, fmr }
    }),
  )
}
