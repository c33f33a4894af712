import { Stack, Text } from '@mantine/core'
import {
  armPanels,
  finding,
  METRIC_NAMES,
  tablesOf,
  type MetricResults,
  type TextTable,
} from '@tonemark/charts/experiment-tables'
import { termPanels } from '@tonemark/charts/term-panels'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../api/use-api-query.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { count, counted, decimal } from '../../ui/format.ts'
import { Empty } from '../../ui/page.tsx'
import { Cautions } from '../results/cautions.tsx'
import { Chart, type Drawing } from '../results/chart.tsx'
import type { CsvTable } from '../results/csv.ts'
import { TableSection } from '../results/table-section.tsx'
import { designOf, type Experiment } from './experiment.ts'

/** The same tables as the command prints and a report holds. */
function ResultTable({ table: { caption, columns, rows, notes } }: { table: TextTable }): ReactNode {
  return (
    <Stack gap={4}>
      <Text size="sm" fw={550}>
        {caption}
      </Text>
      <DataTable
        label={caption}
        rows={rows}
        columns={columns.map((header, at) => ({
          ...{ id: String(at), header, end: at > 0 },
          cell: (row: string[]) => <span style={{ whiteSpace: 'nowrap' }}>{row[at]}</span>,
        }))}
      />
      {notes.map((note) => (
        <Text key={note} size="xs" c="dimmed">
          {note}
        </Text>
      ))}
    </Stack>
  )
}

const drawingOf = (results: MetricResults): Drawing => ({
  plot: termPanels({
    panels: armPanels(results),
    show: 'values',
    measure: METRIC_NAMES[results.metric],
    format: decimal,
  }),
  table: {
    columns: ['trained on', 'tested on', 'mean', 'SD'],
    rows: results.rows.flatMap(({ arm, cells }) => cells.map(({ group, mean, sd }) => [arm, group, mean, sd])),
  },
})

/** Each arm on each test group, with its tests where it has some. */
const csvOf = ({ rows, comparisons }: MetricResults): CsvTable => ({
  columns: ['trained on', 'tested on', 'mean', 'SD', 'against', 'difference', 'plain p', 'paired p', 'corrected p'],
  rows: rows.flatMap(({ arm, cells }) =>
    cells.map(({ group, mean, sd }) => {
      const { baseline, difference, independent, paired, corrected } =
        comparisons.find((one) => one.arm === arm && one.group === group) ?? {}
      return [arm, group, mean, sd, baseline, difference, independent?.p, paired?.p, corrected?.p]
    }),
  ),
})

interface MetricProps {
  results: MetricResults
  context: string[]
  query: SentQuery
}

function Metric({ results, context, query }: MetricProps): ReactNode {
  const title = METRIC_NAMES[results.metric]
  const drawing = useMemo(() => drawingOf(results), [results])
  return (
    <TableSection {...{ title, query }} description={finding(results)} csv={csvOf(results)}>
      <Chart
        title={`${title} of each arm`}
        description={`Lines reach one SD over the seeds to each side. Arms in grey never saw that group.${results.metric === 'ECE' ? ' Lower is better.' : ''}`}
        {...{ context, drawing, query }}
      />
      {tablesOf(results).map((table) => (
        <ResultTable key={table.caption} table={table} />
      ))}
    </TableSection>
  )
}

export function ResultsTab({ experiment, query }: { experiment: Experiment; query: SentQuery }): ReactNode {
  const { name, results, cautions } = experiment
  if (!results) return <Empty title="No results yet">They come once all arms of one seed are finished.</Empty>
  const [{ source, seeds = 0 }, finished] = [designOf(experiment), results.seeds.length]
  const partly = `These figures are from ${count(finished)} of ${counted(seeds, 'seed')}: those whose arms are all finished.`
  const notes = [...(finished < seeds ? [partly] : []), results.note].map((message) => ({ message }))
  const context = [`${name}, by ${source}`, counted(finished, 'seed')]
  return (
    <Stack gap="xl">
      <Cautions cautions={[...notes, ...cautions]} />
      {results.tables.map((table) => (
        <Metric key={table.metric} results={table} {...{ context, query }} />
      ))}
    </Stack>
  )
}
