import { cellColours, cellGrid, type GridCell as DrawnCell } from '@tonemark/charts/cell-grid'
import { count, counted } from '../../ui/format.ts'
import type { Drawing } from './chart.tsx'
import { pickable } from './pickable.ts'

interface Options {
  counts: number[][]
  /** Of the rows, and equally of the columns. */
  names: string[]
  rowTitle: string
  columnTitle: string
  /** What is counted, in the singular. */
  noun: string
  /** With it, the cells are buttons. */
  onPick?: (row: number, column: number) => void
}

export interface GridCell extends DrawnCell {
  /** As read aloud. */
  label: string
}

interface Grid extends Omit<Options, 'counts' | 'noun'> {
  /** All of them, row by row. */
  cells: GridCell[]
}

export function pickableGrid({ onPick, ...grid }: Grid): Drawing['plot'] {
  const { cells, names } = grid
  const render =
    onPick &&
    pickable({
      columns: names.length,
      label: (index) => cells[index]!.label,
      onPick: (index) => onPick(cells[index]!.row, cells[index]!.column),
    })
  return cellGrid({ ...grid, render })
}

/** A square table of counts. */
export function heatMap({ counts, noun, ...grid }: Options): Drawing {
  const { names, rowTitle, columnTitle } = grid
  const most = counts.flat().reduce((most, value) => Math.max(most, value), 1)
  const cells = counts.flatMap((line, row) =>
    line.map((value, column) => ({
      row,
      column,
      value,
      text: count(value),
      label: `${rowTitle} ${names[row]}, ${columnTitle} ${names[column]}: ${counted(value, noun)}`,
      colours: cellColours(value / most),
    })),
  )
  return {
    table: {
      columns: [rowTitle, columnTitle, `${noun}s`],
      rows: cells.map(({ row, column, value }) => [names[row], names[column], value]),
    },
    plot: pickableGrid({ ...grid, cells }),
  }
}
