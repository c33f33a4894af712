import { Text } from '@mantine/core'
import { shiftPlot } from '@tonemark/charts/chromaticity'
import { MOST_SERIES } from '@tonemark/charts/legend'
import { useMemo, type ReactNode } from 'react'
import { DataTable } from '../../../ui/data-table.tsx'
import { count, counted, percent } from '../../../ui/format.ts'
import { Card } from '../../../ui/page.tsx'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { EstimateText } from '../../results/estimate.tsx'
import { Reasons } from '../../results/table-section.tsx'
import type { Result } from './overview.tsx'
import { chromatic, FACTORS, shiftName, type Factor, type Shift, type Study } from './study.ts'

const MEASURES = ['r', 'g', 'distance'] as const

const known = (shifts: Shift[]): Shift[] => shifts.filter(({ distance }) => distance.value != null)

/** So that charts stand beside charts, and reasons beside reasons. */
export const chartedFirst = (factors: Factor[]): Factor[] =>
  factors.toSorted((a, b) => Math.sign(known(b.shifts).length) - Math.sign(known(a.shifts).length))

function drawingOf(shifts: Shift[], nearest?: Study['colourDistances'][number]): Drawing {
  const longest = known(shifts)
    .sort((a, b) => b.distance.value! - a.distance.value!)
    .slice(0, MOST_SERIES)
  return {
    plot: shiftPlot(
      longest.map((shift) => ({ name: shiftName(shift), r: shift.r, g: shift.g })),
      nearest && { name: `${nearest.from} to ${nearest.to}`, distance: nearest.distance },
    ),
    table: {
      columns: [
        'from',
        'to',
        'subjects',
        ...MEASURES.flatMap((name) => [name, `${name} low`, `${name} high`]),
        'relative to the nearest colours',
        'reason',
      ],
      rows: shifts.map((shift) => [
        shift.from,
        shift.to,
        shift.subjects,
        ...MEASURES.flatMap((name) => [shift[name].value, shift[name].low, shift[name].high]),
        shift.relativeToColours,
        shift.distance.reason,
      ]),
    },
  }
}

export function FactorCard({ factor, study, ...chart }: Result & { factor: Factor }): ReactNode {
  const { name, basis, reason, levels, shifts } = factor
  const { title } = FACTORS[name]
  const [nearest] = study.colourDistances
  const drawing = useMemo(() => drawingOf(shifts, nearest), [shifts, nearest])
  const counts = levels.map(({ name, eyes }) => `${name} (${counted(eyes, 'eye')})`).join(', ')
  const origin = basis ? `From ${basis}${counts && `: ${counts}`}.` : undefined
  const reasons = <Reasons of={shifts.map((shift) => [shiftName(shift), shift.distance])} />
  const rows = known(shifts)
  if (rows.length === 0) {
    return (
      <Card title={title} description={origin}>
        <Text size="sm">{reason ?? 'No shift can be measured.'}</Text>
        {reasons}
      </Card>
    )
  }
  const description = [
    origin,
    rows.length > MOST_SERIES
      ? `The ${MOST_SERIES} longest shifts are drawn, each with its 95% intervals.`
      : 'An arrow is the mean shift, with its 95% intervals.',
    nearest && 'The circle’s radius is the distance between the two nearest colours.',
    'Shifts in opposite directions cancel in an arrow, but not in the mean length.',
  ]
  return (
    <Chart title={title} description={description.filter(Boolean).join(' ')} drawing={drawing} {...chart}>
      <DataTable
        label={`Shifts: ${title}`}
        maxHeight={420}
        rows={rows}
        columns={[
          { header: 'Shift', cell: shiftName },
          { header: 'Subjects', end: true, cell: ({ subjects }) => count(subjects) },
          {
            header: 'Mean length',
            end: true,
            cell: ({ distance }) => <EstimateText estimate={{ ...distance, reason: null }} format={chromatic} />,
          },
          {
            header: 'Of the radius',
            end: true,
            cell: ({ relativeToColours: share }) => (share == null ? 'n/a' : percent(share, 0)),
          },
        ]}
      />
      {reasons}
    </Chart>
  )
}
