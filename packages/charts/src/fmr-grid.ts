import { cellColours, cellGrid } from './cell-grid.ts'
import { boundedRate } from './score-numbers.ts'
import type { Figure, Sketch } from './sketch.ts'

export interface FmrCell {
  probe: string
  fmr: Figure
}

/** FMR between each two groups, given row by row. Colour follows the logarithm, since rates differ by factors. */
export function fmrGrid(matrix: FmrCell[]): Sketch {
  const names = [...new Set(matrix.map(({ probe }) => probe))]
  const logs = matrix.flatMap(({ fmr: { value } }) => (value ? Math.log10(value) : []))
  const most = Math.max(...logs)
  // A factor of ten at least, so that nearly equal rates look it.
  const span = Math.max(1, most - Math.min(...logs))
  const cells = matrix.map(({ fmr }, at) => {
    const [row, column] = [Math.floor(at / names.length), at % names.length]
    const depth = fmr.value ? 1 - (0.85 * (most - Math.log10(fmr.value))) / span : 0
    return { row, column, text: boundedRate(fmr, 2), colours: cellColours(depth ** 2) }
  })
  return cellGrid({ names, cells, rowTitle: 'Probe', columnTitle: 'Reference' })
}
