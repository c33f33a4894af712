import { cellColours } from '@tonemark/charts/cell-grid'
import type { RaterPairsQuery } from '../../generated/graphql.ts'
import { count, counted, decimal, percent } from '../../ui/format.ts'
import { colours } from '../../ui/theme.ts'
import type { Drawing } from '../results/chart.tsx'
import { pickableGrid, type GridCell } from '../results/heat-map.ts'

export type RaterMatrix = NonNullable<NonNullable<RaterPairsQuery['dataset']>['reliability']>['raterPairs']
type Agreement = RaterMatrix['pairs'][number]['agreement']

export interface PairMeasure {
  value: string
  label: string
  of: (agreement: Agreement) => number | null | undefined
  format: (value: number) => string
  needsOrder?: boolean
  /** It changes sign with the order of the two raters, and is shaded by its size. */
  signed?: boolean
}

const short = (value: number): string => decimal(value, 2)

export const pairMeasures: PairMeasure[] = [
  { value: 'exact', label: 'Exact agreement', of: ({ exact }) => exact.value, format: (share) => percent(share, 0) },
  { value: 'kappa', label: 'Cohen’s kappa', of: ({ kappa }) => kappa.value, format: short },
  { value: 'quadratic', label: 'Quadratic kappa', of: (pair) => pair.quadratic.value, format: short, needsOrder: true },
  {
    value: 'difference',
    label: 'Mean difference in steps, column minus row',
    of: ({ meanDifference }) => meanDifference.value,
    format: short,
    needsOrder: true,
    signed: true,
  },
  { value: 'images', label: 'Shared images', of: ({ n }) => n, format: count },
]

/** A pair that shares fewer images gets no shade: its figure would be extreme by chance, and draw the eye. */
export const FEWEST_SHARED = 10

const unshaded = { fill: '#f0f1f2', text: colours.muted }
const blank = { fill: '#ffffff', text: colours.muted }
/** So that the lowest value is still a shade. */
const PALEST = 0.12

/** `range` holds the values of the palest and the darkest shade, if any pair has one. */
export function pairMap(
  { raters, pairs }: RaterMatrix,
  measure: PairMeasure,
  onPick: (row: string, column: string) => void,
): Drawing & { range?: [number, number] } {
  const names = raters.map(({ name }) => name)
  const figures = pairs.map(({ row, column, agreement }) => {
    const value = measure.of(agreement) ?? null
    const shaded = value !== null && (agreement.n >= FEWEST_SHARED || measure.value === 'images')
    return { row, column, n: agreement.n, value, size: shaded ? (measure.signed ? Math.abs(value) : value) : null }
  })
  const sizes = figures.flatMap(({ size }) => size ?? [])
  const [least, most] = [measure.signed ? 0 : Math.min(...sizes), Math.max(...sizes)]
  // The square undoes the root that the colours of counts take.
  const shade = (size: number): GridCell['colours'] =>
    cellColours((PALEST + (1 - PALEST) * (most > least ? (size - least) / (most - least) : 0.5)) ** 2)

  const byPlace = new Map(figures.map((figure) => [`${figure.row} ${figure.column}`, figure]))
  const cells = names.flatMap((first, row) =>
    names.map((second, column): GridCell => {
      const figure = byPlace.get(`${Math.min(row, column)} ${Math.max(row, column)}`)
      const both = `${first} and ${second}`
      if (!figure)
        return { row, column, text: '', colours: blank, label: row === column ? first : `${both}: no shared image` }
      const { value, size, n } = figure
      const text = value === null ? 'n/a' : measure.format(measure.signed && row > column ? -value : value)
      const label = `${both}: ${text}, on ${counted(n, 'image')}`
      return { row, column, text, label, colours: size === null ? unshaded : shade(size) }
    }),
  )
  return {
    range: sizes.length > 0 ? [least, most] : undefined,
    table: {
      columns: ['row', 'column', measure.label, 'n'],
      rows: figures.map(({ row, column, value, n }) => [names[row], names[column], value, n]),
    },
    plot: pickableGrid({
      cells,
      names,
      rowTitle: 'Rater',
      columnTitle: measure.label,
      onPick: (row, column) => onPick(names[row]!, names[column]!),
    }),
  }
}
