import { z } from 'zod'

export const MAX_REPEAT = 9999

interface Range {
  name: string
  least: number
  most: number
}

const channel = (name: string): Range => ({ name: `sRGB ${name}`, least: 0, most: 255 })

/** Instruments put their indices on scales of their own: a Mexameter's run to 999. */
export const RANGES = {
  l: { name: 'L*', least: 0, most: 100 },
  a: { name: 'a*', least: -128, most: 127 },
  b: { name: 'b*', least: -128, most: 127 },
  red: channel('red'),
  green: channel('green'),
  blue: channel('blue'),
  melanin: { name: 'A melanin index', least: -1000, most: 1000 },
  erythema: { name: 'An erythema index', least: -1000, most: 1000 },
  background: { name: "The background's L*", least: 0, most: 100 },
} satisfies Record<string, Range>

export type Measure = keyof typeof RANGES

export function rangeRule(measure: Measure): z.ZodNumber {
  const { least, most } = RANGES[measure]
  const problem = `must be from ${least} to ${most}`
  return z.number().min(least, problem).max(most, problem)
}
