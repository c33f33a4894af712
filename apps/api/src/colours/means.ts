import { type LabColumns, withoutRoundingError } from '@tonemark/core'
import type { Colours } from './colours.ts'

/** By position among the dataset's images or subjects. NaN where there is no reading. */
export interface MeanColours extends LabColumns {
  readings: Int32Array
}

/** `unitOf` gives each colour's unit, or -1. */
export function meanColours(colours: LabColumns, unitOf: Int32Array, unitCount: number): MeanColours {
  const readings = new Int32Array(unitCount)
  for (const unit of unitOf) if (unit >= 0) readings[unit]!++
  const meanOf = (values: Float64Array): Float64Array => {
    const sums = new Float64Array(unitCount)
    unitOf.forEach((unit, at) => unit >= 0 && (sums[unit]! += values[at]!))
    return sums.map((sum, unit) => withoutRoundingError(sum / readings[unit]!))
  }
  return { l: meanOf(colours.l), a: meanOf(colours.a), b: meanOf(colours.b), readings }
}

export const subjectMeans = (colours: Colours, subjectCount: number): MeanColours =>
  meanColours(colours, colours.subject, subjectCount)
