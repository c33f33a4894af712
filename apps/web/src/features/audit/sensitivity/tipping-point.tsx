import { Badge, Group, Text } from '@mantine/core'
import * as Plot from '@observablehq/plot'
import { useMemo, type ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import type { TippingPoint as Tipping } from '../../../generated/graphql.ts'
import { count, counted } from '../../../ui/format.ts'
import { colours } from '../../../ui/theme.ts'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { Part } from '../part.tsx'
import { Declined } from './declined.tsx'
import { usePart } from './results.ts'
import type { GapStudy, Study } from './study.ts'

const title = 'Tipping point'

type Point = Omit<Tipping, 'relabellings' | 'message'>

function tippingPlot({ candidates, count: needed, exact, atLeast, labels }: Point, analysis: string): Drawing {
  const bars = [
    { name: `Labels in the ${analysis}`, value: labels, fill: colours.line },
    { name: 'Disputed across a group’s edge', value: candidates, fill: colours.neutral },
    { name: 'Enough to erase the gap', value: needed, fill: colours.accent },
    { name: 'Proven to be needed', value: exact ? null : atLeast, fill: '#8dc6d4' },
  ].filter(({ value }) => value != null)
  return {
    table: {
      columns: ['labels', 'candidates', 'count', 'exact', 'at least'],
      rows: [[labels, candidates, needed, exact, atLeast]],
    },
    plot: () => ({
      ...{ height: bars.length * 46, marginTop: 0, marginBottom: 0, marginLeft: 0, marginRight: 56 },
      x: { axis: null, domain: [0, labels || 1] },
      y: { axis: null, domain: bars.map(({ name }) => name), padding: 0 },
      color: { type: 'identity' },
      marks: [
        Plot.barX(bars, { y: 'name', x: 'value', fill: 'fill', insetTop: 24, insetBottom: 8, insetRight: -1, rx: 2 }),
        Plot.text(bars, { y: 'name', text: 'name', frameAnchor: 'left', dy: -12 }),
        Plot.text(bars, {
          y: 'name',
          x: 'value',
          text: ({ value }) => count(value),
          textAnchor: 'start',
          dx: 7,
          dy: 8,
          fontWeight: 600,
        }),
      ],
    }),
  }
}

function headlineOf({ count: needed, exact }: Point): [figure: string, standing: string] {
  if (needed == null)
    return exact ? ['No relabelling erases it', 'Proven'] : ['No way to erase it was found', 'Not proven']
  return exact
    ? [counted(needed, 'relabelling'), 'Exact']
    : [`At most ${counted(needed, 'relabelling')}`, 'Upper bound']
}

interface Props {
  study: GapStudy
  query: ApiQuery<Omit<Tipping, 'relabellings'>>
}

export function TippingCard({ study, query }: Props): ReactNode {
  const [point, { analysis, maker }] = [query.data, study.nouns]
  const drawing = useMemo(() => tippingPlot(point ?? { labels: 0 }, analysis), [analysis, point])
  return (
    <Part title={title} query={query} height={230}>
      {(point) => {
        if (point.candidates == null || point.count === 0)
          return <Declined title={title} what="None was sought." reason={point.message} query={query.sent} />
        const [figure, standing] = headlineOf(point)
        return (
          <Chart
            level={2}
            title={title}
            description="How few labels would have to change, each by one step to a category that someone gave, to erase the gap?"
            context={[...study.context, `${figure} (${standing.toLowerCase()})`]}
            drawing={drawing}
            query={query.sent}
            controls={
              <Group gap="xs">
                <Text fz="1.35rem" fw={600} lts="-0.02em">
                  {figure}
                </Text>
                <Badge c="accent.8">{standing}</Badge>
              </Group>
            }
          >
            <Text size="sm">{point.message}</Text>
            <Text size="xs" c="dimmed">
              This is a worst case: the labels are picked knowing where the {maker} errs.
            </Text>
          </Chart>
        )
      }}
    </Part>
  )
}

export function TippingPoint({ study }: { study: Study }): ReactNode {
  const query = usePart(study, 'tippingPoint', (part) => part)
  return <TippingCard study={study} query={query} />
}
