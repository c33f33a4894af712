import { NativeSelect, Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import { Notice } from '../../../ui/notice.tsx'
import { including } from '../../../ui/options.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { EstimateInline } from '../../results/estimate.tsx'
import { differencePlot } from '../difference-plot.ts'
import type { Measure } from '../group-plot.ts'
import { Part } from '../part.tsx'
import { factorSuffixes } from '../factors.ts'
import { usePart, type Sensitivity } from './results.ts'
import { formatOf, type GapStudy, type Study } from './study.ts'

// Other labels play no part in it, so ticking one does not start it again.
const title = 'Sweep over groupings'
/** Past this many categories, there are over thirty groupings, each with its own resampling. */
const shortScale = 6

function sizesOf({ source: { scale }, question }: GapStudy): {
  usual: string
  options: { value: string; label: string }[]
} {
  const { length } = scale.categories
  const all = { value: 'all', label: 'All groupings' }
  if (!scale.ordered) return { usual: all.value, options: [all] }
  const { grouping = '' } = question.factors.find(({ source }) => source)!
  const own = scale.groupings.find(({ name }) => name === grouping)?.buckets.length ?? grouping.split(',').length
  const sizes = Array.from({ length: length - 1 }, (_, at) => ({
    value: String(at + 2),
    label: `Into ${at + 2} buckets`,
  }))
  const short = length <= shortScale
  return { usual: String(short && own > 1 && own < length ? own : 2), options: short ? [...sizes, all] : sizes }
}

type Grouping = Omit<NonNullable<Sensitivity['sweep']>[number], 'audit'> & { n: number }

/** The widest gap comes first. Picking a row sets the URL's `parameter`. */
function sweepPlot(groupings: Grouping[], { words, notation }: Measure, parameter: string): Drawing {
  const sorted = groupings.toSorted((a, b) => (b.disparity.gap.value ?? -1) - (a.disparity.gap.value ?? -1))
  const { plot, table } = differencePlot({
    headers: ['grouping', `Gap in ${words}`],
    notation,
    rows: sorted.map(({ buckets, n, audited, disparity, hides }) => ({
      name: buckets.join(', '),
      estimate: disparity.gap,
      n,
      current: audited,
      flagged: hides != null,
    })),
    onPick: (at) => changeUrl({ [parameter]: sorted[at]?.grouping }),
  })
  const rows = sorted.map(({ hides }, at) => [...table.rows[at]!, hides?.a, hides?.b, hides?.difference.value])
  return { plot, table: { columns: [...table.columns, 'hides a', 'hides b', 'a minus b'], rows } }
}

const useSize = (study: GapStudy): string => useUrlState().sweep ?? sizesOf(study).usual

/** The `buckets` that the URL asks to sweep. */
export function useSweptBuckets(study: GapStudy): number | null {
  const size = useSize(study)
  return size === 'all' ? null : Number(size)
}

export function SweepCard({ study, query }: { study: GapStudy; query: ApiQuery<Grouping[]> }): ReactNode {
  const { measure } = study
  const { factors, context } = study.question
  const { analysis } = study.nouns
  const [{ options }, size] = [sizesOf(study), useSize(study)]
  const groupings = query.data
  const parameter = `grouping${factorSuffixes[factors.findIndex(({ source }) => source)]}`
  const drawing = useMemo(() => sweepPlot(groupings ?? [], measure, parameter), [groupings, parameter, measure])
  const choice = options.length > 1 && (
    <NativeSelect
      size="xs"
      w={180}
      aria-label="Groupings to sweep"
      data={including(options, size)}
      value={size}
      onChange={(event) => changeUrl({ sweep: event.currentTarget.value })}
    />
  )
  return (
    <Part title={title} query={query} height={310} controls={choice}>
      {(groupings) => {
        const hiding = groupings.filter(({ hides }) => hides)
        const unmeasured = groupings.find(({ disparity }) => disparity.gap.value == null)
        const example = hiding.find(({ audited }) => audited) ?? hiding[0]
        return (
          <Chart
            level={2}
            title={title}
            description={`The gap under other ways to fold the scale, with 95% intervals. ${groupings.some(({ audited }) => audited) ? `The tinted row is this ${analysis}’s. ` : ''}Choose a row to group by it.`}
            context={[...context, ...(example ? ['▲ hides a gap between two categories that it merges'] : [])]}
            drawing={drawing}
            query={query.sent}
            controls={choice}
          >
            {example?.hides ? (
              <Notice tone="caution">
                ▲ {hiding.length} of {groupings.length} {hiding.length === 1 ? 'hides' : 'hide'} a gap.{' '}
                {example.audited ? `This ${analysis}’s` : `For one, “${example.buckets.join(', ')}”`} merges{' '}
                {example.hides.a} and {example.hides.b}, which differ by{' '}
                <EstimateInline estimate={example.hides.difference} format={formatOf(study)} />.
              </Notice>
            ) : (
              <Text size="sm">None of these merges two categories that clearly differ.</Text>
            )}
            {unmeasured && (
              <Text size="xs" c="dimmed">
                n/a: {unmeasured.disparity.gap.reason}
              </Text>
            )}
          </Chart>
        )
      }}
    </Part>
  )
}

export function Sweep({ study }: { study: Study }): ReactNode {
  const query = usePart(
    study,
    'sweep',
    (groupings) => groupings.map(({ audit, ...grouping }) => ({ ...grouping, n: audit.n })),
    { buckets: useSweptBuckets(study) },
  )
  return <SweepCard study={study} query={query} />
}
