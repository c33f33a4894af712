import type { Caution } from '../analysis/caution.ts'
import type { Colours } from '../colours/colours.ts'

/** What a result carries for taking these colours as the truth. */
export function referenceCautions({ set, cautions }: Colours): Caution[] {
  if (set.origin === 'COLORIMETER') return cautions
  const message = `The reference "${set.name}" comes from images, not from a colorimeter. Agreement with it does not show that skin colour was measured.`
  return [...cautions, { code: 'ASSUMPTION_IN_DOUBT', message }]
}

export const distinctCautions = (cautions: Caution[]): Caution[] => [
  ...new Map(cautions.map((caution) => [caution.message, caution])).values(),
]
