import type { Caution } from '../analysis/caution.ts'
import type { Source } from '../analysis/snapshot.ts'
import type { Colours } from '../colours/colours.ts'
import { originOf } from '../readings/derived-labels.ts'

/** What a result carries for taking these colours as the truth. */
export function referenceCautions({ set, cautions }: Colours): Caution[] {
  if (set.origin === 'COLORIMETER') return cautions
  const message = `The reference "${set.name}" is taken as true, but comes from images, not from a colorimeter. Whatever shares its errors will look better than it is.`
  return [...cautions, { code: 'ASSUMPTION_IN_DOUBT', message }]
}

/** A measure that is part of its own reference is bound to agree with it. */
export function sharedReadings(colours: Colours, reference: Colours | null): Caution[] {
  if (colours.set.id !== reference?.set.id) return []
  const inReference = new Set(reference.reading)
  if (!colours.reading.some((at) => inReference.has(at))) return []
  const message = `"${colours.name}" shares readings with the reference, so the two agree more than independent measures would.`
  return [{ code: 'ASSUMPTION_IN_DOUBT', message }]
}

/** So is a label that was computed from it. */
export function madeFromReference({ name, derivedFrom }: Source, reference: Colours): Caution[] {
  if (!derivedFrom.includes(originOf(reference.set))) return []
  const message = `"${name}" was computed from "${reference.set.name}", which is also the reference. That they agree does not show that the labels are valid.`
  return [{ code: 'ASSUMPTION_IN_DOUBT', message }]
}
