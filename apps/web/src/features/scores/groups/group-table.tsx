import { Stack } from '@mantine/core'
import { roundRate, score } from '@tonemark/charts/score-numbers'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { EstimateFragment, ScoreFiguresFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count, decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { GroupName } from '../../audit/group-name.tsx'
import { UrlInput } from '../../audit/url-input.tsx'
import { Chart } from '../../results/chart.tsx'
import type { CsvTable } from '../../results/csv.ts'
import { Reasons, TableSection } from '../../results/table-section.tsx'
import { nameWithStanding, rowsOf, type Row } from '../group-rows.ts'
import type { ScoreQuestion } from '../question.ts'
import { Cell, EstimateCell, estimateCells, estimateColumns, RateCell, ratePlot } from '../rates.tsx'
import { analysisOf } from '../results.ts'
import { faultOf, USUAL_FMRS } from '../settings.ts'

graphql(`
  fragment ScoreFigures on ScoreGroup {
    name
    ungrouped
    compared
    subjects
    mated {
      count
      mean
      sd
    }
    nonMated {
      count
      mean
      sd
    }
    eer {
      ...Estimate
    }
    eerThreshold
    dPrime {
      ...Estimate
    }
    first: fnmrAt(fmr: $first) {
      ...Estimate
    }
    second: fnmrAt(fmr: $second) {
      ...Estimate
    }
    third: fnmrAt(fmr: $third) {
      ...Estimate
    }
  }
`)

const tableQuery = graphql(`
  query ScoreTable(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $first: Float!
    $second: Float!
    $third: Float!
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        overall {
          ...ScoreFigures
        }
        groups {
          ...ScoreFigures
        }
      }
    }
  }
`)

type Figures = Row<ScoreFiguresFragment>
type Target = { header: string; field: (typeof fields)[number] }

const title = 'Scores by group'
const fields = ['first', 'second', 'third'] as const
const kinds = [
  { kind: 'mated', header: 'Mated' },
  { kind: 'nonMated', header: 'Non-mated' },
] as const

const scoreText = (value: number | null | undefined): string => (value == null ? 'n/a' : score(value))

const sizeColumns = ({ plain }: ScoreQuestion): Column<Figures>[] => [
  ...(plain ? [] : [{ header: 'Subjects', end: true, cell: ({ subjects }: Figures) => count(subjects ?? 0) }]),
  ...kinds.flatMap(({ kind, header }): Column<Figures>[] => [
    { header, end: true, cell: (row) => count(row[kind].count) },
    {
      id: `${kind} mean`,
      header: 'Mean',
      end: true,
      cell: ({ [kind]: { mean, sd } }) => <Cell note={`SD ${scoreText(sd)}`}>{scoreText(mean)}</Cell>,
    },
  ]),
]

const columnsOf = (question: ScoreQuestion, targets: Target[]): Column<Figures>[] => [
  { header: 'Group', cell: ({ name, standing }) => <GroupName name={name} standing={standing} /> },
  ...sizeColumns(question),
  {
    header: 'd′',
    end: true,
    cell: ({ dPrime }) => <EstimateCell estimate={dPrime} format={(value) => decimal(value, 2)} />,
  },
  { header: 'EER', end: true, cell: ({ eer }) => <RateCell estimate={eer} /> },
  ...targets.map(({ header, field }) => ({
    header,
    end: true,
    cell: (row: Figures) => <RateCell estimate={row[field]} />,
  })),
]

const csvOf = (rows: Figures[], targets: Target[]): CsvTable => ({
  columns: [
    ...['group', 'left out of gaps', 'subjects'],
    ...kinds.flatMap(({ header }) => ['', ' mean', ' SD'].map((figure) => header.toLowerCase() + figure)),
    ...[...estimateColumns('d prime'), ...estimateColumns('EER'), 'EER threshold'],
    ...targets.flatMap(({ header }) => estimateColumns(header)),
  ],
  rows: rows.map((row) => [
    ...[row.name, row.standing, row.subjects],
    ...kinds.flatMap(({ kind }) => [row[kind].count, row[kind].mean, row[kind].sd]),
    ...[...estimateCells(row.dPrime), ...estimateCells(row.eer), row.eerThreshold],
    ...targets.flatMap(({ field }) => estimateCells(row[field])),
  ]),
})

export function GroupTable({ question }: { question: ScoreQuestion }): ReactNode {
  const { variables, fmrs, groupedBy, context } = question
  const [first = 0.01, second = first, third = first] = fmrs
  const query = useApiQuery(tableQuery, { ...variables, first, second, third }, analysisOf)
  const rows = useMemo(() => query.data && rowsOf(query.data), [query.data])
  const drawing = useMemo(() => {
    const eers = rows?.map((row) => ({
      name: nameWithStanding(row),
      estimate: row.eer,
      n: row.mated.count + row.nonMated.count,
      current: row.pooled,
    }))
    return eers && eers.length > 1 && ratePlot(eers, 'EER')
  }, [rows])
  const targets = fmrs.map((fmr, at) => ({ header: `FNMR at ${roundRate(fmr)}`, field: fields[at]! }))
  const estimates = ['dPrime', 'eer', ...targets.map(({ field }) => field)] as const
  return (
    <TableSection
      title={title}
      description="Each row has its own thresholds here: that of its EER, and those that hold its FMR to each target. Estimates stand over their 95% intervals."
      csv={rows && csvOf(rows, targets)}
      query={query.sent}
    >
      <Loaded query={query} height={260}>
        {() => (
          <Stack gap={4}>
            <DataTable label={title} maxHeight={640} rows={rows!} columns={columnsOf(question, targets)} />
            <Reasons
              of={rows!.flatMap((row) => estimates.map((name): [string, EstimateFragment] => [row.name, row[name]]))}
            />
          </Stack>
        )}
      </Loaded>
      <UrlInput
        parameter="fmrs"
        label="Give FNMR at these FMRs, in %"
        maw={320}
        usual={USUAL_FMRS}
        fault={(text) => faultOf('fmrs', text)}
      />
      {drawing && (
        <Chart
          title={`EER by ${groupedBy}`}
          description="Lines are 95% intervals."
          {...{ context, drawing, query: query.sent }}
        />
      )}
    </TableSection>
  )
}
