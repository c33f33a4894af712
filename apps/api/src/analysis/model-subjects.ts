// The subjects of a linear model: those who have all that it needs, so that every fit is on the same ones.
import type { MeanColours } from '../colours/means.ts'
import { Refusal } from '../platform/errors.ts'
import { counted, quoted } from '../platform/wording.ts'
import type { Exclusion } from './coverage.ts'
import type { Column } from './model-terms.ts'

/** With fewer subjects for each coefficient, resamples fit almost exactly and AIC keeps everything. */
const SUBJECTS_PER_COEFFICIENT = 5

export type Need = [reasonToLeaveOut: string, has: (subject: number) => boolean]

export interface ModelSubjects {
  /** Their positions. */
  members: Int32Array
  exclusions: Exclusion[]
}

export const needReading = (name: string, { readings }: MeanColours): Need => [
  `No reading in ${quoted(name)}.`,
  (subject) => readings[subject]! > 0,
]

export const needValue = ({ name, groupOf, numbers }: Column): Need => [
  `No single ${numbers ? 'number' : 'value'} for ${quoted(name)}.`,
  (subject) => (numbers ? Number.isFinite(numbers[groupOf[subject]!]) : groupOf[subject]! >= 0),
]

export function withEverything(candidates: Int32Array, needs: Need[]): ModelSubjects {
  let members = candidates
  const exclusions = needs.map(([reason, has]) => {
    const before = members.length
    members = members.filter(has)
    return { reason, count: before - members.length }
  })
  return { members, exclusions: exclusions.filter(({ count }) => count > 0) }
}

export function requireSubjects({ members, exclusions }: ModelSubjects, coefficients: number): void {
  const needed = SUBJECTS_PER_COEFFICIENT * coefficients
  if (members.length >= needed) return
  const why = exclusions.map(({ reason, count }) => ` ${reason.slice(0, -1)}: ${counted(count, 'subject')}.`).join('')
  const message = `This model needs at least ${needed} subjects with every reading and value, and there are ${members.length}.${why}`
  throw new Refusal('BAD_INPUT', message)
}
