import {
  differenceSteps,
  errorGapPSteps,
  type GapFinding,
  gapOf,
  type GroupedErrors,
  groupRateSteps,
  type RateDifferences,
  rateInterval,
  type ResampledRate,
  resampledRatesSteps,
  subjectsIn,
} from '@tonemark/core'
import { lacking, type LazyEstimate, lazyEstimate } from '../../analysis/estimate.ts'
import type { Groups } from '../../analysis/group-by.ts'
import { GroupGaps } from '../../analysis/group-gaps.ts'
import { digest } from '../../analysis/result-cache.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_LIST_ITEM } from '../../analysis/workload.ts'
import { nextTurn } from '../../audits/turns.ts'
import { counted } from '../../platform/wording.ts'
import { KIND_OF_RATE } from '../analysis/error-rate.ts'
import type { ScoreQuestion } from '../analysis/question.ts'
import type { ScoreDisparity } from '../analysis/score-disparity.ts'
import { KIND_WORDS } from '../analysis/scored-group.ts'
import type { LabelledUnits } from './labelled-units.ts'

export interface CountedGroup {
  name: string
  /** Whether it has enough subjects to enter a gap. */
  compared: boolean
  subjects: number
  comparisons: number
  errors: number
}

/** How far groups lie apart in one error rate under one labelling, read from the error table. */
export class ErrorGap extends GroupGaps {
  private readonly question: ScoreQuestion
  private readonly kindWords: string

  private constructor(
    readonly units: LabelledUnits,
    readonly sample: GroupedErrors,
    readonly counts: CountedGroup[],
    private readonly quoted?: ScoreDisparity,
  ) {
    const { question } = units.point.scores
    const values = Float64Array.from(counts, ({ compared, errors, comparisons }) =>
      compared ? errors / comparisons : NaN,
    )
    super(
      counts.map(({ name }) => ({ name, ungrouped: false })),
      values,
      question.workload,
    )
    this.question = question
    this.kindWords = KIND_WORDS[KIND_OF_RATE[units.rate]]
  }

  /** Where the groups are those of the analysis, its own disparity is `quoted` for the intervals. */
  static async of(units: LabelledUnits, { names, groupOf }: Groups, quoted?: ScoreDisparity): Promise<ErrorGap> {
    const { workload, minGroupSize } = units.point.scores.question
    await nextTurn()
    const table = await units.table()
    const sizes = subjectsIn(units.linked, groupOf, names.length)
    const compared = Uint8Array.from(sizes, (size) => Number(size >= minGroupSize))
    const { errors, comparisons } = await workload.run(
      { name: 'groupErrors', args: [table, groupOf, names.length] },
      groupRateSteps(table),
    )
    const counts = names.map((name, at): CountedGroup => ({
      ...{ name, compared: compared[at] === 1, subjects: sizes[at]! },
      ...{ errors: errors[at]!, comparisons: comparisons[at]! },
    }))
    return new ErrorGap(units, { table, subjects: units.linked, groupOf, compared }, counts, quoted)
  }

  /** Those that have a group. */
  samples(): number {
    const { unitOf } = this.units
    this.question.workload.chargeListing(unitOf.length * STEPS_TO_COUNT_UNIT)
    return unitOf.reduce((count, unit) => count + Number((this.sample.groupOf[unit] ?? -1) >= 0), 0)
  }

  whyNone(): string {
    return `A gap needs two groups that each have a ${this.kindWords} comparison and at least ${counted(this.question.minGroupSize, 'subject')}.`
  }

  protected whyOmitted(group: number): string {
    if (this.counts[group]!.comparisons === 0) return `There is no ${this.kindWords} comparison.`
    return `Fewer than ${this.question.minGroupSize} subjects.`
  }

  rate(group: number): LazyEstimate {
    const { workload, resampling } = this.question
    const { errors, comparisons } = this.counts[group]!
    workload.chargeListing(STEPS_TO_LIST_ITEM)
    if (comparisons === 0) return lacking(this.whyOmitted(group))
    return lazyEstimate(errors / comparisons, async () => {
      const { rate, resampled, support } = (await this.resampled())[group]!
      return rateInterval(rate, resampled, support, resampling.level)
    })
  }

  intervals(): Promise<RateDifferences> {
    if (this.quoted) return this.quoted.intervals()
    const { workload, resampling } = this.question
    return this.kept('differences', async () => {
      const rates = (await this.resampled()).map((rate, group) => (this.sample.compared[group] ? rate : null))
      return workload.run(
        { name: 'rateDifferences', args: [rates, resampling] },
        differenceSteps(rates.length, resampling),
      )
    })
  }

  async pValue(): Promise<number | null> {
    if (!this.extremes) return null
    const { workload, resampling } = this.question
    const test = async (): Promise<{ p: number | null }> => ({
      p: await workload.run(
        { name: 'errorGapP', args: [this.sample, resampling] },
        errorGapPSteps(this.sample, resampling),
      ),
    })
    return (await this.kept('p', test)).p
  }

  async finding(): Promise<GapFinding | null> {
    if (!this.extremes) return null
    const [differences, p] = await Promise.all([this.differences(), this.pValue()])
    return { ...gapOf(differences), p: p! }
  }

  private resampled(): Promise<(ResampledRate | null)[]> {
    const { workload, resampling } = this.question
    const kind = KIND_OF_RATE[this.units.rate]
    return this.kept('resampled', () =>
      workload.run(
        { name: 'resampledRates', args: [this.sample, kind, resampling] },
        resampledRatesSteps(this.sample.table, kind, this.counts.length, resampling),
      ),
    )
  }

  private kept<Result extends object>(what: string, make: () => Promise<Result>): Promise<Result> {
    const { resampling, minGroupSize } = this.question
    const key = `${this.units.key} ${digest(this.sample.groupOf)} ${minGroupSize} ${JSON.stringify(resampling)} ${what}`
    return this.units.point.scores.partition.kept(key, make)
  }
}
