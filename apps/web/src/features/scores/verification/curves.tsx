import { SegmentedControl } from '@mantine/core'
import { detPlot, rocPlot, type ErrorCurve } from '@tonemark/charts/error-curves'
import { useMemo, type ReactNode } from 'react'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { Chart } from '../../results/chart.tsx'
import { drawnRows, nameWithStanding, rowsOf } from '../group-rows.ts'
import type { PanelProps } from '../panels.ts'
import type { OperatingPoint } from './operating-point.ts'

const kinds = {
  DET: {
    draw: detPlot,
    description: 'On normal-deviate axes. Lower is better, and the dotted line is where FMR equals FNMR.',
  },
  ROC: { draw: rocPlot, description: 'FMR is on a logarithmic axis. Higher is better.' },
}

interface Props extends PanelProps {
  point?: OperatingPoint
  context: string[]
}

export function Curves({ analysis, query, point, context }: Props): ReactNode {
  const kind = useUrlState().curve === 'ROC' ? 'ROC' : 'DET'
  const { note, drawing } = useMemo(() => {
    const rows = rowsOf(analysis)
    const rates = point && rowsOf(point)
    const { drawn, note } = drawnRows(rows)
    const curves = drawn.map((row): ErrorCurve => {
      const own = rates?.[rows.indexOf(row)]
      const [fmr, fnmr] = [own?.fmr.value, own?.fnmr.value]
      const marked = fmr != null && fnmr != null ? { fmr, fnmr } : undefined
      return { name: nameWithStanding(row), pooled: row.pooled, points: row.curve, marked }
    })
    const apart = drawn.some(({ curve }) => curve.some(({ fmr, fnmr }) => fmr + fnmr === 0))
    const points = rows.flatMap(({ name, curve }) =>
      curve.map(({ threshold, fmr, fnmr }) => [name, threshold, fmr, fnmr]),
    )
    return {
      note: apart && kind === 'DET' ? `${note} Scores that do not overlap have no curve.` : note,
      drawing: {
        plot: kinds[kind].draw(curves),
        table: { columns: ['group', 'threshold', 'FMR', 'FNMR'], rows: points },
      },
    }
  }, [analysis, kind, point])
  return (
    <Chart
      level={2}
      title={`${kind} curves`}
      description={`${kinds[kind].description} Dots mark the threshold; a hollow one lies off the chart.${note}`}
      {...{ context, drawing, query }}
      controls={
        <SegmentedControl
          size="xs"
          w="fit-content"
          aria-label="Kind of curve"
          data={Object.keys(kinds)}
          value={kind}
          onChange={(curve) => changeUrl({ curve })}
        />
      }
    />
  )
}
