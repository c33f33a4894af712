// How scores and error rates are written. Rates span many orders of magnitude, and scores have a matcher's own scale.
import type { Figure } from './sketch.ts'

const written = (value: number, options: Intl.NumberFormatOptions): string =>
  value.toLocaleString('en-GB', { ...options, signDisplay: 'negative' }).replace('-', '−')

/** The significant digits that keep a share apart from 1. */
const digitsBelowOne = (share: number): number =>
  share > 0.99 && share < 1 ? Math.min(15, 1 - Math.floor(Math.log10(1 - share))) : 0

/** A percentage to three significant digits, or as many more as keep it apart from 100%. */
export function rate(share: number, digits = 3): string {
  if (share === 0 || share === 1) return `${100 * share}%`
  const shown = Math.max(digits, digitsBelowOne(share))
  return written(share, { style: 'percent', minimumSignificantDigits: shown, maximumSignificantDigits: shown })
}

/** A rate that was chosen rather than measured, such as a target or a tick. */
export const roundRate = (share: number): string => written(share, { style: 'percent', maximumSignificantDigits: 10 })

/** Zero errors do not show that the rate is zero, so its upper bound stands for it. */
export const isBound = ({ value, high }: Figure): boolean => value === 0 && Boolean(high)

export function boundedRate(figure: Figure, digits = 3): string {
  if (figure.value == null) return 'n/a'
  return isBound(figure) ? `< ${rate(figure.high!, digits)}` : rate(figure.value, digits)
}

/**
 * A score, a mean or a threshold, to four significant digits and without losing a whole one. Many matchers' scores crowd
 * under 1 or 100, and those get as many more as keep them apart from it.
 */
export function score(value: number): string {
  if (Math.abs(value) >= 1000) return written(value, { maximumFractionDigits: 0 })
  return written(value, { maximumSignificantDigits: Math.max(4, digitsBelowOne(value), digitsBelowOne(value / 100)) })
}
