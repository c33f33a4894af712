import { scoreDistributions } from '@tonemark/charts/score-distributions'
import { useMemo, type ReactNode } from 'react'
import { counted } from '../../../ui/format.ts'
import { Chart } from '../../results/chart.tsx'
import { drawnRows, nameWithStanding, rowsOf } from '../group-rows.ts'
import type { PanelProps } from '../panels.ts'

interface Props extends Pick<PanelProps, 'analysis' | 'query'> {
  question: Pick<PanelProps['question'], 'distance' | 'context'>
  threshold?: number | null
  title?: string
  level?: 2 | 3
  controls?: ReactNode
}

export function Distributions({
  question: { distance, context },
  analysis,
  query,
  threshold,
  title = 'Score distributions',
  level = 2,
  controls,
}: Props): ReactNode {
  const { note, drawing } = useMemo(() => {
    const rows = rowsOf(analysis)
    const { drawn, note } = drawnRows(rows)
    const named = drawn.map((row) => ({ ...row, name: nameWithStanding(row) }))
    const bins = rows.flatMap(({ name, mated, nonMated }) =>
      [mated, nonMated].flatMap((kind) =>
        kind.histogram.map(({ from, to, count }) => [name, kind === mated, from, to, count]),
      ),
    )
    return {
      note,
      drawing: {
        plot: scoreDistributions({ rows: named, distance, threshold }),
        table: { columns: ['group', 'mated', 'from', 'to', 'comparisons'], rows: bins },
      },
    }
  }, [analysis, distance, threshold])
  return (
    <Chart
      description={`A bar is a share of its row’s mated or non-mated comparisons. Each kind has its own height scale.${note}`}
      context={[...context, `n = ${counted(analysis.n, 'comparison')}`]}
      {...{ title, level, controls, drawing, query }}
    />
  )
}
