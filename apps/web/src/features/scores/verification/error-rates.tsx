import { SimpleGrid, Stack } from '@mantine/core'
import { score } from '@tonemark/charts/score-numbers'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import type { ErrorRatesFragment, EstimateFragment } from '../../../generated/graphql.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count } from '../../../ui/format.ts'
import { GroupName } from '../../audit/group-name.tsx'
import { Chart } from '../../results/chart.tsx'
import type { CsvTable } from '../../results/csv.ts'
import { Reasons, TableSection } from '../../results/table-section.tsx'
import { nameWithStanding, rowsOf, type Row } from '../group-rows.ts'
import type { ScoreQuestion } from '../question.ts'
import { estimateCells, estimateColumns, RateCell, ratePlot } from '../rates.tsx'
import type { OperatingPoint } from './operating-point.ts'

type Rates = Row<ErrorRatesFragment>

const title = 'Errors at the threshold'

const kinds = [
  { rate: 'fmr', name: 'FMR', errors: 'falseMatches', header: 'False matches', of: 'nonMated', among: 'non-mated' },
  { rate: 'fnmr', name: 'FNMR', errors: 'falseNonMatches', header: 'False non-matches', of: 'mated', among: 'mated' },
] as const

const columns: Column<Rates>[] = [
  { header: 'Group', cell: ({ name, standing }) => <GroupName name={name} standing={standing} /> },
  ...kinds.flatMap(({ rate, name, errors, header, of }): Column<Rates>[] => [
    { header, end: true, cell: (row) => `${count(row[errors])} of ${count(row[of])}` },
    { header: name, end: true, cell: (row) => <RateCell estimate={row[rate]} /> },
  ]),
]

const csvOf = (rows: Rates[], threshold: OperatingPoint['threshold']): CsvTable => ({
  columns: [
    'group',
    'left out of gaps',
    'threshold',
    ...kinds.flatMap(({ among, header, name }) => [among, header.toLowerCase(), ...estimateColumns(name)]),
  ],
  rows: rows.map((row) => [
    row.name,
    row.standing,
    threshold,
    ...kinds.flatMap(({ of, errors, rate }) => [row[of], row[errors], ...estimateCells(row[rate])]),
  ]),
})

interface Props {
  question: ScoreQuestion
  point: OperatingPoint
  query: SentQuery
  context: string[]
}

export function ErrorRates({ question, point, query, context }: Props): ReactNode {
  const rows = useMemo(() => rowsOf(point), [point])
  const drawings = useMemo(
    () =>
      kinds.map(({ rate, name, of }) =>
        ratePlot(
          rows.map((row) => ({ name: nameWithStanding(row), estimate: row[rate], n: row[of], current: row.pooled })),
          name,
        ),
      ),
    [rows],
  )
  const rule = rows.length > 1 ? ' A comparison is in a group only if both its samples are.' : ''
  return (
    <TableSection
      {...{ title, query }}
      description={`At ${score(point.threshold)}. Each rate stands over its 95% interval.${rule}`}
      csv={csvOf(rows, point.threshold)}
    >
      <Stack gap={4}>
        <DataTable label={title} maxHeight={640} rows={rows} columns={columns} />
        <Reasons
          of={rows.flatMap((row) => kinds.map(({ rate }): [string, EstimateFragment] => [row.name, row[rate]]))}
        />
      </Stack>
      {rows.length > 1 && (
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          {kinds.map(({ name }, at) => (
            <Chart
              key={name}
              title={`${name} by ${question.groupedBy}`}
              description="Lines are 95% intervals."
              drawing={drawings[at]!}
              {...{ context, query }}
            />
          ))}
        </SimpleGrid>
      )}
    </TableSection>
  )
}
