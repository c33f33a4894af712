import { gapHistogram } from '@tonemark/charts/gap-histogram'
import type { Notation } from '@tonemark/charts/notation'
import type { HistogramBin } from '../../../generated/graphql.ts'
import type { Drawing } from '../../results/chart.tsx'

/** Drawn gaps on an axis that reaches zero, with a line at the audit's own. */
export function histogramPlot(
  bins: HistogramBin[],
  label: string,
  observed: number | null | undefined,
  notation?: Notation,
): Drawing {
  return {
    table: { columns: ['from', 'to', 'draws'], rows: bins.map(({ from, to, count }) => [from, to, count]) },
    plot: gapHistogram(bins, label, observed, notation),
  }
}
