import type { Sample } from './guesses.ts'

const fold = (column: string): string => column.toLowerCase().replace(/\*/g, '')
/** An axis's letter stands apart from other letters, as in `L*`, `CIE-L*`, `img_l` or `l_1`. */
const axis = (names: string): RegExp => new RegExp(`(?<![a-z])(?:${names})(?![a-z])`)
const AXES = { lab: ['l', 'a', 'b'].map(axis), srgb: ['s?r|red', 's?g|green', 's?b|blue'].map(axis) }

/** Triples of columns whose names differ only in the axis. Numbered ones are repeats, and are preferred. */
export function guessColours({ columns }: Sample, space: keyof typeof AXES): string[][] {
  const [first, ...others] = AXES[space].map(
    (letter) =>
      new Map(
        columns
          .filter((column) => letter.test(fold(column)))
          .map((column) => [fold(column).replace(letter, '#'), column]),
      ),
  )
  const shapes = [...first!.keys()].filter((shape) => others.every((found) => found.has(shape)))
  const numbered = shapes.filter((shape) => /\d/.test(shape))
  return (numbered.length > 0 ? numbered : shapes.slice(0, 1)).map((shape) =>
    [first!, ...others].map((found) => found.get(shape)!),
  )
}

const DETAILS = {
  site: /(^|[\W_]|body)site$/i,
  side: /^(side|laterality)$/i,
  repeat: /^(repeat|replicate)$/i,
  device: /^(device|camera|instrument)$/i,
  environment: /^(environment|room|lighting)$/i,
  time: /^(date|time|timestamp)$/i,
  melanin: /^melanin([\W_]*index)?$/i,
  erythema: /^eryth(ema|\.)([\W_]*index)?$/i,
  background: /^background([\W_]*l\*?)?$/i,
}
export type Detail = keyof typeof DETAILS

/** Empty where no column's name says so. */
export const guessDetails = ({ columns }: Sample): Record<Detail, string> =>
  Object.fromEntries(
    Object.entries(DETAILS).map(([detail, name]) => [detail, columns.find((column) => name.test(column)) ?? '']),
  ) as Record<Detail, string>
