import { clusterSteps, rankRate, type Ranks } from '@tonemark/core'
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { lacking, LazyEstimate, lazyEstimate } from '../../analysis/estimate.ts'
import { STEPS_TO_LIST_ITEM } from '../../analysis/workload.ts'
import { validate, whole } from '../../platform/validate.ts'
import { counted } from '../../platform/wording.ts'
import type { ScoreQuestion } from './question.ts'
import { STEPS_TO_LIST_POINT } from './scored-group.ts'

const DEFAULT_RANKS = 20
const MAX_RANKS = 1000
/** Failed comparisons make galleries differ a little, which changes few ranks. */
const EVEN_GALLERIES = 0.9

@ObjectType({ description: 'One point of a cumulative match characteristic.' })
export class CmcPoint {
  @Field(() => Int, { description: 'From 1.' })
  rank!: number

  @Field(() => Float, { description: 'The share of probes whose mate is at this rank or a better one.' })
  rate!: number
}

@ObjectType({
  description:
    "Closed-set identification of one group's probes, among the references of all groups. A tie counts against the mate.",
})
export class Identification {
  constructor(
    private readonly question: ScoreQuestion,
    private readonly ranks: Ranks,
  ) {
    const { probesWithoutMate, mostCandidates } = ranks
    Object.assign(this, { probes: ranks.ranks.length, probesWithoutMate, candidates: mostCandidates })
  }

  @Field(() => Int, { description: 'Those that have a mated comparison.' })
  probes!: number

  @Field(() => Int, { description: 'Those that have none, and are left out.' })
  probesWithoutMate!: number

  @Field(() => Int, { description: 'The most comparisons that a probe has: the size of the gallery.' })
  candidates!: number

  @Field(() => LazyEstimate, {
    description:
      "The share of probes whose mate is among the first k. The interval resamples the probes' subjects, not the gallery.",
  })
  rank(@Arg('k', () => Int, { defaultValue: 1 }) k: number): LazyEstimate {
    const { workload, resampling } = this.question
    validate(whole(1, 1_000_000_000), k, 'k')
    workload.chargeListing(STEPS_TO_LIST_ITEM)
    if (this.probes === 0) return lacking('No probe has a mated comparison.')
    return lazyEstimate(rankRate(this.ranks, k), () =>
      workload.run(
        { name: 'rankInterval', args: [this.ranks, k, resampling] },
        clusterSteps(this.probes, 2, resampling),
      ),
    )
  }

  @Field(() => [CmcPoint], { description: 'The cumulative match characteristic, up to the size of the gallery.' })
  cmc(
    @Arg('ranks', () => Int, { defaultValue: DEFAULT_RANKS, description: `At most ${MAX_RANKS}.` }) ranks: number,
  ): CmcPoint[] {
    const length = Math.min(validate(whole(1, MAX_RANKS), ranks, 'ranks'), this.candidates)
    this.question.workload.chargeListing(length * STEPS_TO_LIST_POINT)
    return Array.from({ length }, (_, at) => ({ rank: at + 1, rate: rankRate(this.ranks, at + 1) }))
  }

  @Field(() => [Caution], { description: 'Signs that these comparisons are not searches of one gallery.' })
  cautions(): Caution[] {
    const { fewestCandidates, mostCandidates } = this.ranks
    const { set, eitherWay } = this.question
    return [
      fewestCandidates < EVEN_GALLERIES * mostCandidates &&
        `Probes were compared with ${fewestCandidates.toLocaleString('en')} to ${counted(mostCandidates, 'reference')}. A mate ranks better among fewer.`,
      (mostCandidates >= set.samples || (eitherWay && set.repeated > 0)) &&
        'A probe was compared with the same reference more than once. If probes share a name, they count as one, with the best of their mated scores.',
    ].flatMap((message) => (message ? { code: 'ASSUMPTION_IN_DOUBT' as const, message } : []))
  }
}
