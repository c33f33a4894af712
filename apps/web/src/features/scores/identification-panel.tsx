import { NativeSelect, SimpleGrid, Stack } from '@mantine/core'
import { cmcPlot } from '@tonemark/charts/cmc-plot'
import { rate } from '@tonemark/charts/score-numbers'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery, type SentQuery } from '../../api/use-api-query.ts'
import type { EstimateFragment, RanksFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { count } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty } from '../../ui/page.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'
import { GroupName } from '../audit/group-name.tsx'
import { fieldGrid } from '../audit/question-form.tsx'
import { UrlInput } from '../audit/url-input.tsx'
import { Cautions } from '../results/cautions.tsx'
import { Chart } from '../results/chart.tsx'
import { Reasons, TableSection } from '../results/table-section.tsx'
import { drawnRows, nameWithStanding, rowsOf, type Row } from './group-rows.ts'
import type { PanelProps } from './panels.ts'
import type { ScoreQuestion } from './question.ts'
import { EstimateCell, estimateCells, estimateColumns } from './rates.tsx'
import { analysisOf } from './results.ts'
import { faultOf, USUAL_RANK } from './settings.ts'

graphql(`
  fragment Ranks on ScoreGroup {
    name
    ungrouped
    compared
    identification {
      probes
      probesWithoutMate
      candidates
      first: rank(k: 1) {
        ...Estimate
      }
      chosen: rank(k: $rank) {
        ...Estimate
      }
      cmc {
        rank
        rate
      }
      cautions {
        code
        message
      }
    }
  }
`)

const ranksQuery = graphql(`
  query Identification(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $eitherWay: Boolean
    $rank: Int!
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(
        scores: $scores
        by: $by
        where: $where
        minGroupSize: $minGroupSize
        resampling: $resampling
        eitherWay: $eitherWay
      ) {
        eitherWay
        overall {
          ...Ranks
        }
        groups {
          ...Ranks
        }
      }
    }
  }
`)

type Ranks = Row<RanksFragment> & NonNullable<RanksFragment['identification']>

const title = 'Identification rates'

const counts = [
  { header: 'Probes', field: 'probes' },
  { header: 'Left out, without a mate', field: 'probesWithoutMate' },
  { header: 'Candidates', field: 'candidates' },
] as const

interface Props {
  question: ScoreQuestion
  rows: Ranks[]
  query: SentQuery
}

function Cmc({ question: { context }, rows, query }: Props): ReactNode {
  const { note, drawing } = useMemo(() => {
    const { drawn, note } = drawnRows(rows)
    const points = rows.flatMap(({ name, probes, cmc }) => cmc.map(({ rank, rate }) => [name, probes, rank, rate]))
    return {
      note,
      drawing: {
        plot: cmcPlot(drawn.map((row) => ({ name: nameWithStanding(row), pooled: row.pooled, points: row.cmc }))),
        table: { columns: ['group', 'probes', 'rank', 'identification rate'], rows: points },
      },
    }
  }, [rows])
  return (
    <Chart
      level={2}
      title="CMC curves"
      description={`The share of probes whose mate is at each rank or better. This is closed-set identification: no threshold applies.${note}`}
      {...{ context, drawing, query }}
    />
  )
}

function RankTable({ question: { rank }, rows, query }: Props): ReactNode {
  const ranks = [
    { header: 'Rank 1', field: 'first' } as const,
    ...(rank > 1 ? [{ header: `Rank ${rank}`, field: 'chosen' } as const] : []),
  ]
  const columns: Column<Ranks>[] = [
    { header: 'Group', cell: ({ name, standing }) => <GroupName name={name} standing={standing} /> },
    ...counts.map(({ header, field }) => ({ header, end: true, cell: (row: Ranks) => count(row[field]) })),
    ...ranks.map(({ header, field }) => ({
      header,
      end: true,
      cell: (row: Ranks) => <EstimateCell estimate={row[field]} format={rate} />,
    })),
  ]
  const csv = {
    columns: [
      'group',
      ...counts.map(({ header }) => header),
      ...ranks.flatMap(({ header }) => estimateColumns(header)),
    ],
    rows: rows.map((row) => [
      row.name,
      ...counts.map(({ field }) => row[field]),
      ...ranks.flatMap(({ field }) => estimateCells(row[field])),
    ]),
  }
  return (
    <TableSection
      {...{ title, csv, query }}
      description="Each rate stands over its 95% interval. A group’s probes are searched among the references of all groups, and a tie counts against the mate."
    >
      <DataTable label={title} maxHeight={640} rows={rows} columns={columns} />
      <Reasons
        of={rows.flatMap((row) => ranks.map(({ field }): [string, EstimateFragment] => [row.name, row[field]]))}
      />
    </TableSection>
  )
}

export function IdentificationPanel({ question }: PanelProps): ReactNode {
  const query = useApiQuery(
    ranksQuery,
    { ...question.variables, rank: question.rank, eitherWay: question.eitherWay },
    analysisOf,
  )
  const rows = useMemo(
    () =>
      (query.data ? rowsOf(query.data) : []).flatMap((row) =>
        row.identification ? { ...row, ...row.identification } : [],
      ),
    [query.data],
  )
  const shown = { question, rows, query: query.sent }
  return (
    <Stack gap="sm">
      <Loaded query={query} height={560}>
        {() =>
          rows.some(({ probes }) => probes > 0) ? (
            <Stack gap="lg">
              <Cautions cautions={rows.at(-1)!.cautions} />
              <Cmc {...shown} />
              <RankTable {...shown} />
            </Stack>
          ) : (
            <Empty title="Nothing to rank">No probe was compared with a mate.</Empty>
          )
        }
      </Loaded>
      <SimpleGrid {...fieldGrid}>
        <UrlInput
          parameter="rank"
          label="Give the rate at this rank"
          inputMode="numeric"
          usual={USUAL_RANK}
          fault={(text) => faultOf('rank', text)}
        />
        <NativeSelect
          label="Probes"
          description="A file that holds each pair once needs both. This also applies to FMR between groups."
          data={[
            { value: 'stated', label: 'As the file names them' },
            { value: 'both', label: 'Both samples of each comparison' },
          ]}
          value={(question.eitherWay ?? query.data?.eitherWay) ? 'both' : 'stated'}
          onChange={(event) => changeUrl({ probes: event.currentTarget.value })}
        />
      </SimpleGrid>
    </Stack>
  )
}
