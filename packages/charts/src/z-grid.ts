import { cellColours, cellGrid } from './cell-grid.ts'
import { decimal } from './numbers.ts'
import type { Sketch } from './sketch.ts'

export interface ZCell {
  a: string
  b: string
  z?: number | null
}

/** The Z of each two groups. The darkest colour is kept for 1 and more, so that small effects look small. */
export function zGrid(pairs: ZCell[]): Sketch {
  const names = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))]
  const cells = names.flatMap((first, row) =>
    names.map((second, column) => {
      const z = pairs.find(({ a, b }) => (a === first && b === second) || (a === second && b === first))?.z
      const text = row === column ? '' : z == null ? 'n/a' : decimal(z, 2)
      return { row, column, text, colours: cellColours(Math.min(1, z ?? 0) ** 2) }
    }),
  )
  return cellGrid({ names, cells, rowTitle: 'Group', columnTitle: 'Group' })
}
