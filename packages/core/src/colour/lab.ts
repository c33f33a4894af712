// CIELAB under D65, the white of sRGB. culori's plain `lab` is under D50.
import {
  convertLab65ToRgb,
  convertLab65ToXyz65,
  convertRgbToLab65,
  convertXyz65ToLab65,
  differenceCiede2000,
  modeLab65,
  serializeHex,
  useMode as registerMode,
} from 'culori/fn'

export interface Lab {
  l: number
  a: number
  b: number
}

/** From 0 to 255, not necessarily whole. */
export type Srgb = [red: number, green: number, blue: number]

const plain = ({ l, a, b }: Lab): Lab => ({ l, a, b })

export const srgbToLab = ([r, g, b]: Readonly<Srgb>): Lab =>
  plain(convertRgbToLab65({ r: r / 255, g: g / 255, b: b / 255 }))

/** A colour that a screen cannot show is clipped. */
export function labToSrgb(lab: Lab): Srgb {
  const { r, g, b } = convertLab65ToRgb(lab)
  return [r, g, b].map((channel) => 255 * Math.min(Math.max(channel, 0), 1)) as Srgb
}

export const labToHex = (lab: Lab): string => serializeHex(convertLab65ToRgb(lab))

/** Relative luminance: light itself, where L* is how light it looks. */
export const luminanceOf = (l: number): number => convertLab65ToXyz65({ l, a: 0, b: 0 }).y

/** The same surface under `factor` times the light. */
export function exposed(lab: Lab, factor: number): Lab {
  const { x, y, z } = convertLab65ToXyz65(lab)
  return plain(convertXyz65ToLab65({ x: x * factor, y: y * factor, z: z * factor }))
}

/** In degrees, from 0 up to 360. Skin lies between red, at 0, and yellow, at 90. */
export const hueOf = ({ a, b }: Lab): number => ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360

registerMode(modeLab65)
const ciede2000 = differenceCiede2000()

/** "The CIEDE2000 Color-Difference Formula" (Sharma, Wu and Dalal). About 1 is just noticeable. */
export const deltaE2000 = (one: Lab, other: Lab): number =>
  ciede2000({ mode: 'lab65', ...plain(one) }, { mode: 'lab65', ...plain(other) })
