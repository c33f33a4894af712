import { chromaticityPlot } from '@tonemark/charts/chromaticity'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { count, counted } from '../../../ui/format.ts'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { intervalPlot } from '../../results/interval-plot.ts'
import { chromatic, FACTORS, shiftName, type Study } from './study.ts'

export interface Result {
  study: Study
  query: SentQuery
  context: string[]
}

export function ColoursChart({ study, ...chart }: Result): ReactNode {
  const { eyes, points, colours, factors } = study
  const drawing = useMemo(
    (): Drawing => ({
      plot: chromaticityPlot(points, colours),
      table: {
        columns: ['image', 'eye', 'colour', 'hex', 'r', 'g', ...factors.map(({ name }) => FACTORS[name].parameter)],
        rows: points.map(({ image, side, colour, hex, r, g, levels }) => [image, side, colour, hex, r, g, ...levels]),
      },
    }),
    [points, colours, factors],
  )
  const shown =
    points.length < eyes ? `An even sample of ${count(points.length)} of ${count(eyes)} eyes` : counted(eyes, 'eye')
  const marks =
    colours.length > 0
      ? 'The shape is its label, and the large outline is that label’s centre.'
      : 'Choose a source of eye colours to see where each colour lies.'
  return (
    <Chart
      title="Eyes by chromaticity"
      description={`${shown}, each in its own colour. ${marks}`}
      drawing={drawing}
      {...chart}
    >
      {colours.length > 0 && (
        <DataTable
          label="Centres of the colours"
          rows={colours}
          columns={[
            { header: 'Colour', cell: ({ name }) => name },
            { header: 'Eyes', end: true, cell: ({ eyes }) => count(eyes) },
            { header: 'Subjects', end: true, cell: ({ subjects }) => count(subjects) },
            { header: 'r', end: true, cell: ({ centre }) => chromatic(centre.r) },
            { header: 'g', end: true, cell: ({ centre }) => chromatic(centre.g) },
          ]}
        />
      )}
    </Chart>
  )
}

/** Of the pairs of colours, only so many of the nearest are drawn: all, on the scale `iris`. */
const MOST_PAIRS = 6

function sizesOf({ factors, colours, colourDistances }: Study): Drawing | null {
  const shifts = factors.flatMap(({ name, shifts }) =>
    shifts
      .filter(({ distance }) => distance.value != null)
      .map((shift) => ({
        name: name === 'SIDE' ? FACTORS.SIDE.title : `${FACTORS[name].title}: ${shiftName(shift)}`,
        estimate: shift.distance,
        n: shift.subjects,
      })),
  )
  const pairs = colourDistances.slice(0, MOST_PAIRS).map(({ from, to, distance }) => ({
    name: `${from} to ${to}`,
    estimate: { value: distance },
    n: colours.reduce((sum, { name, subjects }) => sum + (name === from || name === to ? subjects : 0), 0),
    current: true,
  }))
  const rows = [...shifts, ...pairs]
  if (rows.length === 0) return null
  return intervalPlot({
    rows,
    headers: ['Between', 'Distance in r and g'],
    format: chromatic,
    reference: colourDistances[0]?.distance,
  })
}

export function SizesChart({ study, ...chart }: Result): ReactNode {
  const drawing = useMemo(() => sizesOf(study), [study])
  const against =
    study.colourDistances.length > 0
      ? 'The tinted rows are distances between colours, and the dashed line is the shortest.'
      : 'Setting them against colours needs a source with two colours or more.'
  return (
    drawing && (
      <Chart
        title="Shifts against the distance between colours"
        description={`The mean length of each shift, with its 95% interval. It includes the noise between two photos. ${against}`}
        drawing={drawing}
        {...chart}
      />
    )
  )
}
