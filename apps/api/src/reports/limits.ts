import { Refusal } from '../platform/errors.ts'
import { count } from './wording.ts'

export const REPORT_LIMITS = {
  perDataset: 500,
  sections: 10,
  /** Of all its input tables together. */
  inputCells: 30_000_000,
  /** Of each format. */
  megabytes: 8,
}

/** A section may do as much arithmetic as this many requests, since a page asks for its parts one by one. */
export const REQUESTS_PER_SECTION = 10

export const tooLarge = (what: string, most: number, units: string): Refusal =>
  new Refusal(
    'LIMIT_EXCEEDED',
    `A report's ${what} must not pass ${count(most)} ${units}. Save fewer sections or groups at once, or use a filter.`,
    { field: 'sections' },
  )
