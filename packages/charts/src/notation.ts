import { decimal } from './numbers.ts'
import { rate, roundRate } from './score-numbers.ts'

/** How a measure is written, beside its marks and along its axis. */
export interface Notation {
  format: (value: number) => string
  tickFormat?: (value: number) => string
}

export const DECIMALS: Notation = { format: (value) => decimal(value) }
export const RATES: Notation = { format: (value) => rate(value), tickFormat: roundRate }
