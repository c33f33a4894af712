import { convertRgbToLab65, parseHex } from 'culori/fn'
import { MONK_SWATCHES } from '../scales/built-in.ts'
import { deltaE2000, type Lab } from './lab.ts'

const SWATCHES = MONK_SWATCHES.map((swatch) => convertRgbToLab65(parseHex(swatch)!))

/** The index of the swatch at the least CIEDE2000 distance. A tie goes to the darker. */
export function nearestMonk(lab: Lab): number {
  const distances = SWATCHES.map((swatch) => deltaE2000(lab, swatch))
  return distances.lastIndexOf(Math.min(...distances))
}
