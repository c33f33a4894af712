import { decimal } from './numbers.ts'
import type { TermPanel } from './term-panels.ts'

export const Z_KINDS = [
  { kind: 'mated', words: 'Mated' },
  { kind: 'nonMated', words: 'Non-mated' },
] as const

export interface ZFigures {
  median?: number | null
  max?: number | null
}

export const zText = (z: number | null | undefined): string => (z == null ? 'n/a' : decimal(z))

/** For `termPanels`: a dot at each attribute's maximum, and a line back to its median. */
export const zPanels = (attributes: ({ name: string } & Record<'mated' | 'nonMated', ZFigures>)[]): TermPanel[] =>
  Z_KINDS.map(({ kind, words }) => ({
    title: `${words} scores`,
    expected: null,
    rows: attributes.map(({ name, [kind]: { median, max } }) => ({
      name,
      estimate: { value: max, low: median, high: max },
    })),
  }))
