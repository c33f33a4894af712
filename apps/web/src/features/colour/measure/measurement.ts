import type { SkinFailure, SkinMask } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'

graphql(`
  fragment SkinMeasurement on SkinMeasurement {
    drawn
    reason
    outlines {
      x
      y
    }
    colour {
      lab {
        l
        a
        b
      }
      hex
      ita
      itaReason
      hue
      nearestMonk
      background
      backgroundReason
      clipping
    }
  }
`)

export const MASKS: Record<SkinMask, { label: string; set: string; description: string }> = {
  CIRCLE: {
    label: 'Face circle',
    set: 'pixels',
    description: "A circle inside the face's outline, after Howard et al. For photos without a face, choose Close-up.",
  },
  CHEEKS_AND_FOREHEAD: {
    label: 'Cheeks and forehead',
    set: 'pixels-cheeks-and-forehead',
    description: 'Three patches that leave out eyes, lips and beard.',
  },
  CLOSE_UP: {
    label: 'Close-up',
    set: 'pixels-close-up',
    description: 'For photos without a face: a central circle, or a region that a curator draws.',
  },
}

export const FAILURES: Record<SkinFailure, string> = {
  NO_FACE: 'no face',
  SEVERAL_FACES: 'several faces',
  GREYSCALE: 'greyscale',
  TOO_LITTLE_SKIN: 'too little skin',
  UNREADABLE: 'damaged or missing',
}
