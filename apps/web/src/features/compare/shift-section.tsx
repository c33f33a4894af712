import { Button, SimpleGrid, Stack } from '@mantine/core'
import { pairedBars } from '@tonemark/charts/paired-bars'
import { useMemo, type ReactNode } from 'react'
import type { ApiQuery, SentQuery } from '../../api/use-api-query.ts'
import { count, counted, percent } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Section } from '../../ui/page.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'
import { Chart, type Drawing } from '../results/chart.tsx'
import { Exclusions } from '../results/exclusions.tsx'
import { heatMap } from '../results/heat-map.ts'
import type { Comparison } from './comparison.ts'
import type { BucketShift } from './results.ts'
import { Sweep } from './sweep.tsx'

function distributions({ buckets }: BucketShift, a: string, b: string): Drawing {
  const bar = (value: number, share?: number | null): { value: number; text: string } => ({
    value,
    text: share == null ? count(value) : `${percent(share)} (${count(value)})`,
  })
  return {
    table: {
      columns: ['bucket', 'source', 'count', 'share'],
      rows: buckets.flatMap(({ name, countA, countB, shareA, shareB }) => [
        [name, a, countA, shareA],
        [name, b, countB, shareB],
      ]),
    },
    plot: pairedBars(
      [a, b],
      buckets.map(({ name, countA, countB, shareA, shareB }) => ({
        name,
        bars: [bar(countA, shareA), bar(countB, shareB)],
      })),
    ),
  }
}

const LIGHT_TO_DARK = ['fitzpatrick', 'fitzpatrick-pairs', 'monk', 'ita']

/** `scale` is a's, in whose order the buckets come. */
function flows({ boundaries }: BucketShift, b: string, scale = ''): Drawing {
  const [downward, upward] = LIGHT_TO_DARK.includes(scale) ? ['lighter', 'darker'] : ['lower', 'higher']
  return {
    table: {
      columns: ['lower', 'upper', 'down', 'up'],
      rows: boundaries.map(({ lower, upper, down, up }) => [lower, upper, down, up]),
    },
    plot: pairedBars(
      [`${b} says ${downward}`, `${b} says ${upward}`],
      boundaries.map(({ lower, upper, down, up }) => ({
        name: `${lower} | ${upper}`,
        bars: [
          { value: down, text: `${count(down)} ${downward}` },
          { value: up, text: `${count(up)} ${upward}` },
        ],
      })),
    ),
  }
}

function Charts({
  comparison,
  shift,
  query,
}: {
  comparison: Comparison
  shift: BucketShift
  query: SentQuery
}): ReactNode {
  const { a, b } = comparison.shift
  const noun = shift.unit.toLowerCase()
  const scale = comparison.a?.scale.name
  const drawings = useMemo(
    () => ({
      transitions: heatMap({
        counts: shift.transitions,
        names: shift.buckets.map(({ name }) => name),
        rowTitle: a,
        columnTitle: b,
        noun,
        onPick: (from, to) => changeUrl({ moved: `${from}-${to}` }),
      }),
      distributions: distributions(shift, a, b),
      flows: flows(shift, b, scale),
    }),
    [a, b, noun, scale, shift],
  )
  const frame = { context: [...comparison.context, `n = ${counted(shift.n, noun)}`], query }
  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Chart
          title="Transitions between buckets"
          description="Off the diagonal, the bucket depends on the source. Choose a cell to list its images."
          drawing={drawings.transitions}
          {...frame}
        />
        <Chart
          title="The two distributions"
          description={`The same ${noun}s, as each source divides them.`}
          drawing={drawings.distributions}
          {...frame}
        />
        {shift.boundaries.length > 0 && (
          <Chart
            title="Flow across each boundary"
            description="Unequal bars mean that one source leans to one side of the boundary."
            drawing={drawings.flows}
            {...frame}
          />
        )}
        {comparison.sameScale && comparison.a?.scale.ordered && (
          <Sweep comparison={comparison} shift={shift} categories={comparison.a.scale.categories.length} />
        )}
      </SimpleGrid>
      {comparison.agreement.unknown === 'AS_ANSWER' && <Exclusions exclusions={shift.exclusions} />}
    </Stack>
  )
}

export function ShiftSection({
  comparison,
  query,
}: {
  comparison: Comparison
  query: ApiQuery<BucketShift>
}): ReactNode {
  const shift = query.data
  return (
    <Section
      title="Bucket shift"
      description={
        shift &&
        `${count(shift.moved)} of ${counted(shift.n, shift.unit.toLowerCase())} change bucket when ${comparison.shift.b} takes the place of ${comparison.shift.a}.`
      }
      actions={
        shift &&
        shift.moved > 0 && (
          <Button variant="default" onClick={() => changeUrl({ moved: 'all' })}>
            List the images that moved
          </Button>
        )
      }
    >
      <Loaded query={query} height={400}>
        {(shift) => <Charts comparison={comparison} shift={shift} query={query.sent} />}
      </Loaded>
    </Section>
  )
}
