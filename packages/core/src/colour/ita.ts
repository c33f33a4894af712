// The individual typology angle: the slope of a colour in the plane of L* and b*, seen from L* = 50.
import type { Lab } from './lab.ts'

export const NO_ITA = 'ITA is undefined where b* is 0 or less: the formula would call light skin the darkest.'

/** In degrees. */
export const itaOf = ({ l, b }: Lab): number | null => (b > 0 ? (Math.atan((l - 50) / b) * 180) / Math.PI : null)

interface SchemeFacts {
  title: string
  /** The built-in scale of its six classes. */
  scale: string
  /** Between the classes, from light to dark. */
  bounds: number[]
}

export const ITA_SCHEMES = {
  DEL_BINO: { title: "Del Bino's classes", scale: 'ita', bounds: [55, 41, 28, 10, -30] },
  KINYANJUI: { title: "Kinyanjui's six types", scale: 'fitzpatrick', bounds: [55, 41, 28, 19, 10] },
  GROH: { title: "Groh's six types", scale: 'fitzpatrick', bounds: [45, 28, 17, 5, -20] },
} satisfies Record<string, SchemeFacts>
export type ItaScheme = keyof typeof ITA_SCHEMES

/** So that an angle or a mean that is on a bound but for rounding counts as on it. */
const ROUNDING = 1e-9

/** From 0, the lightest. A value on a bound goes to the darker class. */
export const classAmong = (value: number, bounds: number[]): number =>
  bounds.filter((bound) => value <= bound + ROUNDING).length

export const itaClass = (ita: number, scheme: ItaScheme): number => classAmong(ita, ITA_SCHEMES[scheme].bounds)
