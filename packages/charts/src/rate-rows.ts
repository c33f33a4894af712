import { intervals, type Intervals } from './intervals.ts'
import { boundedRate, rate, roundRate } from './score-numbers.ts'
import type { Sketch } from './sketch.ts'

/** An error rate a row, with its interval. Where no error was seen, the line runs from zero to the upper bound. */
export const rateRows = (rows: Intervals['rows'], measure: string): Sketch =>
  intervals({ rows, measure, format: rate, figure: boundedRate, tickFormat: roundRate })
