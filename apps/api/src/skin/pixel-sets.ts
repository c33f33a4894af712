import { SKIN_METHOD_VERSION, type SkinMask } from '@tonemark/vision'
import type { NewReadingSet } from '../readings/new-reading.ts'

export const MASKS: Record<SkinMask, { words: string; set: string }> = {
  CIRCLE: { words: 'face circle', set: 'pixels' },
  CHEEKS_AND_FOREHEAD: { words: 'cheeks and forehead', set: 'pixels-cheeks-and-forehead' },
  CLOSE_UP: { words: 'close-up', set: 'pixels-close-up' },
}

/** Readings join only a set of the same method, so no set mixes masks or versions. */
export const methodOf = (mask: SkinMask): string => `${MASKS[mask].words}, version ${SKIN_METHOD_VERSION}`

export const pixelSet = (mask: SkinMask, name?: string | null): NewReadingSet => ({
  name: name ?? MASKS[mask].set,
  origin: 'IMAGE',
  method: methodOf(mask),
})
