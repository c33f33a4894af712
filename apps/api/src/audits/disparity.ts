import {
  comparedOnly,
  type Difference,
  type Extremes,
  extremesOf,
  type GapFinding,
  gapOf,
  type Interval,
  intervalSteps,
  METRICS,
  signedDifference,
} from '@tonemark/core'
import { LazyEstimate } from '../analysis/estimate.ts'
import { STEPS_TO_LIST_ITEM } from '../analysis/workload.ts'
import { Refusal } from '../platform/errors.ts'
import { type GroupedAudit, lacking, lazyEstimate } from './grouped-audit.ts'
import type { Metric } from './metric.ts'
import { counted, listed } from '../platform/wording.ts'

export const MAX_PAIRED_GROUPS = 50

export interface Omission {
  name: string
  reason: string
}

export interface GroupPair {
  a: string
  b: string
  difference: LazyEstimate
  ratio: LazyEstimate
}

const exponential = (logs: Interval | undefined): Interval | undefined =>
  logs && { low: Math.exp(logs.low), high: Math.exp(logs.high) }

/** Intervals of ratios are those of their logarithms. */
function zeroRatio(omission: string | null = null): LazyEstimate {
  const reason = ['A ratio of 0 has no interval.', omission].filter(Boolean).join(' ')
  const point = { value: 0, low: null, high: null, reason }
  return new LazyEstimate(point, () => Promise.resolve(point))
}

/** How far an audit's groups lie apart in one metric. */
export class Disparity {
  readonly extremes: Extremes | null

  private constructor(
    readonly audit: GroupedAudit,
    readonly metric: Metric,
    /** NaN for each group that stays out. */
    readonly values: Float64Array,
  ) {
    this.extremes = extremesOf(values)
  }

  static async of(audit: GroupedAudit, metric: Metric): Promise<Disparity> {
    audit.question.workload.chargeListing(STEPS_TO_LIST_ITEM)
    return new Disparity(audit, metric, comparedOnly(await audit.values(metric), audit.sample.compared))
  }

  nameOf(group: number): string {
    return this.audit.groups[group]!.name
  }

  /** -1 where the audit has no such group. */
  groupNamed(name: string): number {
    return this.audit.groups.findIndex((group) => group.name === name && !group.ungrouped)
  }

  /** Why there is no gap, if there is none. */
  whyNone(): string {
    const { minGroupSize } = this.audit.question
    const needs = METRICS[this.metric].needs.map((truth) => (truth ? 'a positive case' : 'a negative case'))
    const wanted = listed([`at least ${counted(minGroupSize, 'subject')}`, ...needs])
    return this.audit.whyNot(this.metric) ?? `A gap needs two groups that each have ${wanted}.`
  }

  omitted(): Omission[] {
    const { groups, question } = this.audit
    return groups.flatMap(({ name, ungrouped, compared }, group) => {
      if (!Number.isNaN(this.values[group])) return []
      if (ungrouped) return { name, reason: 'These images are in no group.' }
      const reason = compared
        ? this.audit.whyNotIn(group, this.metric)
        : `Fewer than ${question.minGroupSize} subjects.`
      return { name, reason }
    })
  }

  gap(): LazyEstimate {
    if (!this.extremes) return lacking(this.whyNone())
    return lazyEstimate(this.extremes.gap, async () => gapOf(await this.differences()), this.omission())
  }

  /** The lowest value over the highest. */
  ratio(): LazyEstimate {
    if (!this.extremes) return lacking(this.whyNone())
    const [lowest, highest] = [this.values[this.extremes.lowest]!, this.values[this.extremes.highest]!]
    if (highest === 0) return lacking('Every value is 0.')
    if (lowest === 0) return zeroRatio(this.omission())
    const interval = async (): Promise<Interval | undefined> => {
      const { low, high } = gapOf((await this.audit.intervals(this.metric)).logRatios)
      return exponential({ low: -high, high: -low })
    }
    return lazyEstimate(lowest / highest, interval, this.omission())
  }

  async differences(): Promise<Difference[]> {
    return (await this.audit.intervals(this.metric)).differences
  }

  /** Group a's value minus group b's. */
  difference(a: number, b: number): LazyEstimate {
    const value = (this.values[a] ?? NaN) - (this.values[b] ?? NaN)
    if (Number.isNaN(value)) return lacking('One of the two groups is too small here, or has no value.')
    return lazyEstimate(value, async () => signedDifference(await this.differences(), a, b))
  }

  pair(a: number, b: number): GroupPair {
    const logs = async (): Promise<Difference[]> => (await this.audit.intervals(this.metric)).logRatios
    const ratio =
      this.values[b] === 0
        ? lacking(`The value of ${this.nameOf(b)} is 0.`)
        : this.values[a] === 0
          ? zeroRatio()
          : lazyEstimate(this.values[a]! / this.values[b]!, async () =>
              exponential(signedDifference(await logs(), a, b)),
            )
    return { a: this.nameOf(a), b: this.nameOf(b), difference: this.difference(a, b), ratio }
  }

  pairs(): GroupPair[] {
    const groups = [...this.values.keys()].filter((group) => !Number.isNaN(this.values[group]))
    if (groups.length > MAX_PAIRED_GROUPS) {
      throw new Refusal('LIMIT_EXCEEDED', `Pairs are listed for at most ${MAX_PAIRED_GROUPS} groups.`, { field: 'by' })
    }
    this.audit.question.workload.chargeListing(groups.length ** 2 * STEPS_TO_LIST_ITEM)
    return groups.flatMap((a, at) => groups.slice(at + 1).map((b) => this.pair(a, b)))
  }

  async pValue(): Promise<number | null> {
    if (!this.extremes) return null
    const { sample, key, question } = this.audit
    const { snapshot, workload, resampling } = question
    const test = async (): Promise<{ p: number | null }> => ({
      p: await workload.run(
        { name: 'permutationP', args: [sample, this.metric, resampling] },
        intervalSteps(sample, 1, resampling),
      ),
    })
    return (await snapshot.cached(`${key} p ${this.metric} ${resampling.resamples} ${resampling.seed}`, test)).p
  }

  async finding(): Promise<GapFinding | null> {
    if (!this.extremes) return null
    const [differences, p] = await Promise.all([this.differences(), this.pValue()])
    return { ...gapOf(differences), p: p! }
  }

  /** The ungrouped are in no gap, so they go without saying. */
  private omission(): string | null {
    const names = this.audit.groups.filter(({ ungrouped }, at) => !ungrouped && Number.isNaN(this.values[at]))
    if (names.length === 0) return null
    return `It omits ${listed(names.map(({ name }) => name))}: too few subjects, or no value of this metric.`
  }
}
