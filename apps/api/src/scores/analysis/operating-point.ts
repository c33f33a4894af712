import {
  differentialInterval,
  DIFFERENTIALS,
  differentialValue,
  equalError,
  type ScoreFigure,
  thresholdAtFmr,
} from '@tonemark/core'
import { z } from 'zod'
import { lacking, type LazyEstimate, lazyEstimate } from '../../analysis/estimate.ts'
import { Refusal } from '../../platform/errors.ts'
import { validate } from '../../platform/validate.ts'
import { oriented } from '../score-sets.ts'
import { type ErrorRate, KIND_OF_RATE } from './error-rate.ts'
import type { GroupedScores } from './grouped-scores.ts'
import { ScoreDisparity } from './score-disparity.ts'

export const shareRule = z.number().min(0, 'must be from 0 to 1').max(1, 'must be from 0 to 1')

/** One threshold that all groups share. */
export class OperatingPoint {
  constructor(
    readonly scores: GroupedScores,
    /** As a similarity. */
    readonly threshold: number,
  ) {}

  /** At a threshold in the set's own direction, or the overall FMR's, or else the overall EER's. Null if there is none. */
  static at(scores: GroupedScores, threshold?: number | null, fmr?: number | null): OperatingPoint | null {
    if (threshold != null && fmr != null)
      throw new Refusal('BAD_INPUT', 'Give `threshold` or `fmr`, not both.', { field: 'fmr' })
    if (threshold != null) return new OperatingPoint(scores, oriented(scores.question.set, threshold))
    if (fmr != null) validate(shareRule, fmr, 'fmr')
    if (scores.overall.whyNot()) return null
    const { similarities } = scores.overall
    return new OperatingPoint(
      scores,
      fmr == null ? equalError(similarities).threshold : thresholdAtFmr(similarities, fmr),
    )
  }

  figure(rate: ErrorRate): ScoreFigure {
    return { name: 'errorRate', kind: KIND_OF_RATE[rate], threshold: this.threshold }
  }

  disparity(rate: ErrorRate): Promise<ScoreDisparity> {
    return ScoreDisparity.of(this.scores, this.figure(rate))
  }

  /** `weight` is the FMR's. A rate without weight need not be defined. */
  async differential(name: keyof typeof DIFFERENTIALS, weight: number): Promise<LazyEstimate> {
    validate(shareRule, weight, 'weight')
    const weighted = [
      { rate: 'FMR' as const, weight },
      { rate: 'FNMR' as const, weight: 1 - weight },
    ].filter((part) => part.weight > 0)
    const parts = await Promise.all(
      weighted.map(async (part) => ({ ...part, disparity: await this.disparity(part.rate) })),
    )
    const undefinedPart = parts.find(({ disparity }) => !disparity.extremes)
    if (undefinedPart) return lacking(undefinedPart.disparity.whyNone())

    const differential = DIFFERENTIALS[name]
    const value = differentialValue(
      differential,
      parts.map(({ weight, disparity }) => ({ weight, of: disparity.values })),
    )
    if (Number.isNaN(value)) {
      const { rate, disparity } = parts.find((part) => part.disparity.values.includes(0))!
      return lacking(
        `The ${rate} of ${disparity.nameOf(disparity.values.indexOf(0))} is 0, so a ratio to it is undefined.`,
      )
    }
    return lazyEstimate(
      value,
      async () => {
        const intervals = parts.map(async ({ weight, disparity }) => ({ weight, of: await disparity.intervals() }))
        return differentialInterval(differential, await Promise.all(intervals))
      },
      parts.map(({ disparity }) => disparity.omission()).find(Boolean),
    )
  }
}
