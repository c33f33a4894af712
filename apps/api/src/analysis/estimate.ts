import { setImmediate } from 'node:timers/promises'
import type { Estimate, Interval } from '@tonemark/core'
import { Field, Float, ObjectType } from 'type-graphql'

/** Its interval is worked out only if a query selects `low` or `high`. */
@ObjectType('Estimate', { description: 'A figure with its interval, or a null value and the reason.' })
export class LazyEstimate {
  private resampled?: Promise<Estimate>

  constructor(
    private readonly point: Estimate,
    private readonly resample: () => Promise<Estimate>,
    /** What a figure that has a value leaves out. */
    private readonly omission: string | null = null,
  ) {}

  @Field(() => Float, { nullable: true, description: 'Rates and shares run from 0 to 1.' })
  get value(): number | null {
    return this.point.value
  }

  @Field(() => Float, { nullable: true, description: "The interval's lower end." })
  async low(): Promise<number | null> {
    return (await this.withInterval()).low
  }

  @Field(() => Float, { nullable: true, description: "The interval's upper end." })
  async high(): Promise<number | null> {
    return (await this.withInterval()).high
  }

  @Field(() => String, {
    nullable: true,
    description: 'Why there is no value, or no interval, or which groups a gap omits.',
  })
  async reason(): Promise<string | null> {
    // Resampling may find a reason of its own, so `low` and `high` get their turn to start it.
    await setImmediate()
    return ((await this.resampled) ?? this.point).reason ?? this.omission
  }

  /** With its interval, for code that is not answering a query. */
  async settled(): Promise<Estimate> {
    const estimate = await this.withInterval()
    return { ...estimate, reason: estimate.reason ?? this.omission }
  }

  private withInterval(): Promise<Estimate> {
    return (this.resampled ??= this.point.reason === null ? this.resample() : Promise.resolve(this.point))
  }
}

/** A value whose interval is worked out on demand. */
export function lazyEstimate(
  value: number,
  interval: () => Promise<Interval | null | undefined>,
  omission: string | null = null,
): LazyEstimate {
  const point: Estimate = { value, low: null, high: null, reason: null }
  const resample = async (): Promise<Estimate> => {
    const { low = NaN, high = NaN } = (await interval()) ?? {}
    return Number.isFinite(high - low)
      ? { ...point, low, high }
      : { ...point, reason: 'Too few subjects for an interval.' }
  }
  return new LazyEstimate(point, resample, omission)
}

/** One that needs no more work. */
export const knownEstimate = (estimate: Estimate): LazyEstimate => new LazyEstimate(estimate, async () => estimate)

export const withoutInterval = (value: number | null, reason: string): LazyEstimate =>
  knownEstimate({ value, low: null, high: null, reason })

export const lacking = (reason: string): LazyEstimate => withoutInterval(null, reason)
