import {
  COMPARISON_KINDS,
  type ComparisonKind,
  dPrime,
  dPrimeInterval,
  figureOf,
  figureSteps,
  type GroupScores,
  type Interval,
  rateInterval,
  type ResampledRate,
  type ScoreFigure,
  type Similarities,
  type Spread,
  supportOfFigure,
} from '@tonemark/core'
import { lacking, type LazyEstimate, lazyEstimate, withoutInterval } from '../../analysis/estimate.ts'
import { STEPS_TO_LIST_ITEM } from '../../analysis/workload.ts'
import { counted } from '../../platform/wording.ts'
import type { Partition } from './partition.ts'
import type { ScoreQuestion } from './question.ts'

export const KIND_WORDS = { mated: 'mated', nonMated: 'non-mated' }

/** To find and list one point of a curve or a histogram. */
export const STEPS_TO_LIST_POINT = 10_000
const STEPS_TO_SUM = 2

/** The comparisons whose samples are both in one group. Figures are worked out when they are asked for. */
export class ScoredGroup {
  readonly question: ScoreQuestion

  constructor(
    readonly partition: Partition,
    readonly index: number,
    readonly name: string,
    readonly ungrouped: boolean,
    readonly similarities: Similarities,
  ) {
    this.question = partition.question
  }

  /** Null for plain lists. */
  async subjects(): Promise<number | null> {
    return this.question.set.samples === 0 ? null : (await this.partition.subjects())[this.index]!
  }

  samples(): number | null {
    const { groupOf } = this.partition
    this.question.workload.chargeListing(groupOf.length)
    return groupOf.length === 0 ? null : groupOf.reduce((count, group) => count + Number(group === this.index), 0)
  }

  async compared(): Promise<boolean> {
    return !this.ungrouped && ((await this.subjects()) ?? 0) >= this.question.minGroupSize
  }

  /** Why a figure has no value here. By default, one that needs both kinds of comparison. */
  whyNot(figure?: ScoreFigure): string | null {
    const kinds = figure?.name === 'errorRate' ? [figure.kind] : COMPARISON_KINDS
    const lacks = kinds.find((kind) => this.similarities[kind].length === 0)
    return lacks ? `There is no ${KIND_WORDS[lacks]} comparison.` : null
  }

  /** Of the similarities. NaN without any. */
  spread(kind: ComparisonKind): Promise<Spread> {
    const scores = this.similarities[kind]
    return this.partition.kept(`${this.index} spread ${kind}`, () =>
      this.question.workload.run({ name: 'spreadOf', args: [scores] }, scores.length * STEPS_TO_SUM),
    )
  }

  /** NaN where it has none. */
  value(figure: ScoreFigure): number {
    return this.whyNot(figure) ? NaN : figureOf(this, figure)
  }

  async resampled(figure: ScoreFigure): Promise<ResampledRate> {
    const { workload, resampling } = this.question
    const scores = await this.scores()
    const resampled = await this.partition.kept(`${this.index} ${JSON.stringify([figure, resampling])}`, () =>
      workload.run(
        { name: 'resampledFigure', args: [scores, figure, resampling] },
        figureSteps(scores, figure, resampling),
      ),
    )
    return { rate: this.value(figure), resampled, support: supportOfFigure(scores, figure) }
  }

  estimate(figure: ScoreFigure): LazyEstimate {
    this.question.workload.chargeListing(STEPS_TO_LIST_ITEM)
    const whyNot = this.whyNot(figure)
    if (whyNot) return lacking(whyNot)
    const { length } = this.similarities.nonMated
    if (figure.name === 'fnmrAt' && figure.fmr < 1 / length) {
      const reason = `So low an FMR cannot be seen in ${counted(length, 'non-mated comparison')}. This is the FNMR where none of them matches, and the true one may be higher.`
      return withoutInterval(this.value(figure), reason)
    }
    return lazyEstimate(this.value(figure), async () => {
      const { rate, resampled, support } = await this.resampled(figure)
      return rateInterval(rate, resampled, support, this.question.resampling.level)
    })
  }

  async dPrime(): Promise<LazyEstimate> {
    const { workload, resampling } = this.question
    const value = dPrime(await this.spread('mated'), await this.spread('nonMated'))
    if (Number.isNaN(value)) return lacking(this.whyNot() ?? 'Neither kind of score varies.')
    const interval = async (): Promise<Interval | null> => {
      const scores = await this.scores()
      const resampled = await this.partition.kept(`${this.index} d' ${JSON.stringify(resampling)}`, () =>
        workload.run(
          { name: 'resampledDPrime', args: [scores, resampling] },
          figureSteps(scores, 'dPrime', resampling),
        ),
      )
      return dPrimeInterval(value, resampled, supportOfFigure(scores, { name: 'eer' }).subjects, resampling.level)
    }
    return lazyEstimate(value, interval)
  }

  private async scores(): Promise<GroupScores> {
    return (await this.partition.split())[this.index]!
  }
}
