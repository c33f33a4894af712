import { Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { EstimateFragment, GroupMetricsFragment, Metric } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { count, decimal } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import type { CsvTable } from '../results/csv.ts'
import { Reasons, TableSection } from '../results/table-section.tsx'
import { GroupName } from './group-name.tsx'
import { standingOf } from './group-plot.ts'
import { allMetrics, metricStyles } from './metrics.ts'
import { useDetail } from './details.ts'
import type { Question } from './question.ts'

graphql(`
  fragment GroupMetrics on AuditGroup {
    name
    ungrouped
    compared
    n
    subjects
    positives
    ACCURACY: metric(metric: ACCURACY) {
      ...Estimate
    }
    BALANCED_ACCURACY: metric(metric: BALANCED_ACCURACY) {
      ...Estimate
    }
    SENSITIVITY: metric(metric: SENSITIVITY) {
      ...Estimate
    }
    SPECIFICITY: metric(metric: SPECIFICITY) {
      ...Estimate
    }
    AUC: metric(metric: AUC) {
      ...Estimate
    }
    ECE: metric(metric: ECE) {
      ...Estimate
    }
    BRIER: metric(metric: BRIER) {
      ...Estimate
    }
  }
`)

type Row = GroupMetricsFragment & { standing?: string }

const title = 'Every metric by group'

const csvOf = (rows: Row[], metrics: Metric[], groupedBy: string): CsvTable => ({
  columns: [groupedBy, 'left out of gaps', 'n', 'subjects', 'positives', 'metric', 'value', 'low', 'high', 'reason'],
  rows: rows.flatMap((row) =>
    metrics.map((metric) => {
      const { value, low, high, reason } = row[metric]
      return [row.name, row.standing, row.n, row.subjects, row.positives, metric, value, low, high, reason]
    }),
  ),
})

/** Narrower than `EstimateText`, so that seven metrics fit the page. Reasons go under the table. */
function Cell({ value, low, high }: EstimateFragment): ReactNode {
  return (
    <>
      {value == null ? 'n/a' : decimal(value)}
      <Text fz={11} c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {low != null && high != null ? `${decimal(low)}–${decimal(high)}` : value != null && 'no interval'}
      </Text>
    </>
  )
}

function columnsOf({ set }: Question, metrics: Metric[]): Column<Row>[] {
  const counts = { n: 'Images', subjects: 'Subjects', ...(set?.kind === 'SCORES' && { positives: 'Positives' }) }
  return [
    {
      id: 'group',
      header: 'Group',
      cell: ({ name, standing }) => <GroupName name={name} standing={standing} />,
    },
    ...Object.entries(counts).map(([id, header]) => ({
      ...{ id, header, end: true },
      cell: (row: Row) => count(row[id as keyof typeof counts] ?? 0),
    })),
    ...metrics.map((metric) => ({
      ...{ header: metricStyles[metric].title, end: true },
      cell: (row: Row) => <Cell {...row[metric]} />,
    })),
  ]
}

export function GroupTable({ question, given }: { question: Question; given: Metric[] }): ReactNode {
  const query = useDetail(question.variables, 'table', ({ groups, overall }): Row[] => {
    return [...groups.map((group) => ({ ...group, standing: standingOf(group) })), { ...overall, name: 'All images' }]
  })
  const metrics = [...new Set([question.metric, ...allMetrics])].filter((metric) => given.includes(metric))
  return (
    <TableSection
      title={title}
      description="Each value stands over its 95% interval."
      csv={query.data && csvOf(query.data, metrics, question.groupedBy)}
      query={query.sent}
    >
      <Loaded query={query} height={260}>
        {(rows) => (
          <Stack gap={4}>
            <DataTable label={title} maxHeight={640} rows={rows} columns={columnsOf(question, metrics)} />
            <Reasons
              of={rows.flatMap((row) => metrics.map((metric): [string, EstimateFragment] => [row.name, row[metric]]))}
            />
          </Stack>
        )}
      </Loaded>
    </TableSection>
  )
}
