import { type Difference, type Extremes, extremesOf, gapOf, type Interval, signedDifference } from '@tonemark/core'
import { Refusal } from '../platform/errors.ts'
import { listed } from '../platform/wording.ts'
import { lacking, type LazyEstimate, lazyEstimate, withoutInterval } from './estimate.ts'
import { STEPS_TO_LIST_ITEM, type Workload } from './workload.ts'

export const MAX_PAIRED_GROUPS = 50

/** Counts the listing of so many groups in pairs against the request, and refuses too many. */
export function chargePairs(workload: Workload, groups: number): void {
  if (groups > MAX_PAIRED_GROUPS) {
    throw new Refusal('LIMIT_EXCEEDED', `Pairs are listed for at most ${MAX_PAIRED_GROUPS} groups.`, { field: 'by' })
  }
  workload.chargeListing(groups ** 2 * STEPS_TO_LIST_ITEM)
}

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
const zeroRatio = (omission: string | null = null): LazyEstimate =>
  withoutInterval(0, ['A ratio of 0 has no interval.', omission].filter(Boolean).join(' '))

/** How far groups lie apart in one figure. */
export abstract class GroupGaps {
  readonly extremes: Extremes | null

  constructor(
    private readonly groups: { name: string; ungrouped: boolean }[],
    /** NaN for each group that stays out. */
    readonly values: Float64Array,
    private readonly workload: Workload,
  ) {
    workload.chargeListing(STEPS_TO_LIST_ITEM)
    this.extremes = extremesOf(values)
  }

  /** Why there is no gap, if there is none. */
  abstract whyNone(): string

  protected abstract whyOmitted(group: number): string

  /** Simultaneous, of the differences and of the logarithms of the ratios. */
  abstract intervals(): Promise<{ differences: Difference[]; logRatios: Difference[] }>

  nameOf(group: number): string {
    return this.groups[group]!.name
  }

  /** -1 where there is no such group. */
  groupNamed(name: string): number {
    return this.groups.findIndex((group) => group.name === name && !group.ungrouped)
  }

  omitted(): Omission[] {
    return this.groups.flatMap(({ name }, group) =>
      Number.isNaN(this.values[group]) ? { name, reason: this.whyOmitted(group) } : [],
    )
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
      const { low, high } = gapOf((await this.intervals()).logRatios)
      return exponential({ low: -high, high: -low })
    }
    return lazyEstimate(lowest / highest, interval, this.omission())
  }

  async differences(): Promise<Difference[]> {
    return (await this.intervals()).differences
  }

  /** Group a's value minus group b's. */
  difference(a: number, b: number): LazyEstimate {
    const value = (this.values[a] ?? NaN) - (this.values[b] ?? NaN)
    if (Number.isNaN(value)) return lacking('One of the two groups is too small here, or has no value.')
    return lazyEstimate(value, async () => signedDifference(await this.differences(), a, b))
  }

  pair(a: number, b: number): GroupPair {
    const logs = async (): Promise<Difference[]> => (await this.intervals()).logRatios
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
    chargePairs(this.workload, groups.length)
    return groups.flatMap((a, at) => groups.slice(at + 1).map((b) => this.pair(a, b)))
  }

  /** The ungrouped are in no gap, so they go without saying. */
  omission(): string | null {
    const names = this.groups.filter(({ ungrouped }, at) => !ungrouped && Number.isNaN(this.values[at]))
    if (names.length === 0) return null
    return `It omits ${listed(names.map(({ name }) => name))}: too few subjects, or no value of this metric.`
  }
}
