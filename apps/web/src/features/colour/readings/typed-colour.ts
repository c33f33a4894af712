import { convertLab65ToRgb, serializeHex } from 'culori/fn'
import type { ReadingInput } from '../../../generated/graphql.ts'

export const SPACES = {
  lab: {
    label: 'L*a*b*',
    axes: ['L*', 'a*', 'b*'],
    ranges: [
      [0, 100],
      [-128, 127],
      [-128, 127],
    ],
  },
  srgb: {
    label: 'sRGB',
    axes: ['R', 'G', 'B'],
    ranges: [
      [0, 255],
      [0, 255],
      [0, 255],
    ],
  },
} as const
export type Space = keyof typeof SPACES

/** NaN unless it is a number, with either decimal mark. */
export function typedNumber(text: string): number {
  const plain = text.trim().replace(',', '.').replace('−', '-')
  return /^[+-]?(?:\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN
}

export function axisProblem(space: Space, axis: number, text: string): string | undefined {
  const [least, most] = SPACES[space].ranges[axis]!
  const value = typedNumber(text)
  return value >= least && value <= most ? undefined : `${least} to ${most}`
}

/** Undefined until all three are sound. CSS's own `lab()` is under D50, so it would show another colour. */
export function typedColour(
  space: Space,
  texts: string[],
): { hex: string; input: Pick<ReadingInput, Space> } | undefined {
  if (texts.some((text, axis) => axisProblem(space, axis, text))) return undefined
  const [x, y, z] = texts.map(typedNumber) as [number, number, number]
  if (space === 'srgb')
    return { hex: serializeHex({ mode: 'rgb', r: x / 255, g: y / 255, b: z / 255 }), input: { srgb: [x, y, z] } }
  const lab = { l: x, a: y, b: z }
  return { hex: serializeHex(convertLab65ToRgb(lab)), input: { lab } }
}
