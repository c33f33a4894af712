// How a report writes figures.
import type { Estimate, Resampling } from '@tonemark/core'
import type { Coverage } from '../analysis/coverage.ts'
import { counted, quoted } from '../platform/wording.ts'

export type Format = (value: number) => string

export const count: Format = (value) => value.toLocaleString('en')

export { counted, quoted }

export const fixed = (value: number, digits: number): string =>
  value
    .toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: 'negative' })
    .replace('-', '−')

export const decimal: Format = (value) => fixed(value, 3)

export const percent: Format = (share) => `${fixed(100 * share, 1)}%`

export const levelText = (level: number): string => `${Number((100 * level).toFixed(6))}%`

const LIST = new Intl.ListFormat('en-GB')
export const listed = (items: string[]): string => LIST.format(items)

export const valueText = ({ value }: Estimate, format: Format): string => (value === null ? 'n/a' : format(value))

export const intervalText = ({ low, high }: Estimate, format: Format): string | null =>
  low === null || high === null ? null : `${format(low)} to ${format(high)}`

/** For a table's cell. */
export function estimateCell(estimate: Estimate, format: Format): string {
  const interval = intervalText(estimate, format)
  return valueText(estimate, format) + (interval ? `\n(${interval})` : '')
}

/** For a sentence. */
export function estimateText(estimate: Estimate, format: Format, level: number): string {
  if (estimate.value === null) return 'not defined'
  const interval = intervalText(estimate, format)
  return format(estimate.value) + (interval ? ` (${levelText(level)} CI ${interval})` : '')
}

/** Notes under a table, on why figures or intervals are missing. */
export function reasons(named: [name: string, estimate: Estimate][]): string[] {
  const names = new Map<string, Set<string>>()
  for (const [name, { reason }] of named) {
    if (reason) names.set(reason, (names.get(reason) ?? new Set<string>()).add(name))
  }
  return [...names].map(([reason, names]) => `${[...names].join('; ')}: ${reason}`)
}

export const intervalNote = (level: number): string => `In brackets: ${levelText(level)} confidence intervals.`

type LeftOut = Pick<Coverage, 'excluded' | 'exclusions'> & { unit: string }

export function leftOut({ unit, excluded, exclusions }: LeftOut): string {
  if (excluded === 0) return `No ${unit.toLowerCase()} was left out.`
  const why = exclusions.map(({ reason, count: n }) => `${reason.replace(/\.$/, '')} (${count(n)})`).join('; ')
  return `${counted(excluded, unit.toLowerCase())} ${excluded === 1 ? 'was' : 'were'} left out: ${why}.`
}

export function resampledUnits(hasSubjects: boolean): string {
  return hasSubjects
    ? 'subjects, each with all their images (an image without a subject counted as one)'
    : 'images, taken as independent because no subjects were recorded'
}

export function bootstrapSentence({ resamples, seed, level }: Resampling, units: string): string {
  return (
    `Intervals are ${levelText(level)} percentile bootstrap intervals from ${count(resamples)} resamples ` +
    `(seed ${seed}) of ${units}. A share of 0 or 1 has an exact binomial interval.`
  )
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const pText = (p: number | null): string => (p === null ? 'n/a' : p.toPrecision(2))
