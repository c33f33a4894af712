import { Stack, Text } from '@mantine/core'
import { termPanels } from '@tonemark/charts/term-panels'
import { Z_KINDS, zPanels, zText } from '@tonemark/charts/z-summary'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import type { ZSpreadFragment } from '../../../generated/graphql.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count, counted, decimal } from '../../../ui/format.ts'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import type { CsvTable } from '../../results/csv.ts'
import { Exclusions } from '../../results/exclusions.tsx'
import { TableSection } from '../../results/table-section.tsx'
import type { ZSummary } from './queries.ts'

interface Row extends Record<'mated' | 'nonMated', ZSpreadFragment> {
  attribute: string
  /** Absent for all sets together. */
  set?: string
  n: number
}

const csvOf = (rows: Row[]): CsvTable => ({
  columns: [
    'attribute',
    'set',
    'comparisons',
    'scores',
    'pairs',
    'median Z',
    'maximum Z',
    'set of maximum',
    'group a',
    'group b',
    'reason',
  ],
  rows: rows.flatMap((row) =>
    Z_KINDS.map(({ kind, words }) => {
      const { pairs, median, max, widest, reason } = row[kind]
      return [
        row.attribute,
        row.set,
        row.n,
        words.toLowerCase(),
        pairs,
        median,
        max,
        widest?.set,
        widest?.a,
        widest?.b,
        reason,
      ]
    }),
  ),
})

function Noted({ note, children }: { note?: string | null; children: ReactNode }): ReactNode {
  return (
    <>
      {children}
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </>
  )
}

const figureColumns = Z_KINDS.flatMap(({ kind, words }): Column<Row>[] => [
  {
    header: `${words} median`,
    end: true,
    cell: ({ [kind]: { median, pairs } }) => <Noted note={`of ${counted(pairs, 'pair')}`}>{zText(median)}</Noted>,
  },
  {
    header: `${words} maximum`,
    end: true,
    cell: ({ set, [kind]: { max, widest, reason } }) => (
      <Noted note={widest ? `${widest.a} against ${widest.b}${set ? '' : `, in ${widest.set}`}` : reason}>
        {zText(max)}
      </Noted>
    ),
  },
])

function ZTable({
  rows,
  query,
  ...heading
}: {
  title: string
  description: string
  rows: Row[]
  query: SentQuery
}): ReactNode {
  const columns: Column<Row>[] = [
    { header: 'Attribute', cell: ({ attribute }) => attribute },
    ...(rows[0]?.set ? [{ header: 'Set', cell: ({ set }: Row) => set }] : []),
    ...figureColumns,
    { header: 'Comparisons', end: true, cell: ({ n }) => count(n) },
  ]
  return (
    <TableSection {...heading} csv={csvOf(rows)} query={query}>
      <DataTable label={heading.title} maxHeight={640} {...{ rows, columns }} />
    </TableSection>
  )
}

export function ZResult({
  summary: { attributes, cautions },
  context,
  query,
}: {
  summary: ZSummary
  context: string[]
  query: SentQuery
}): ReactNode {
  const { across, drawing } = useMemo(() => {
    const across = attributes.map((row) => ({ ...row, attribute: row.name }))
    const plot = termPanels({ panels: zPanels(attributes), show: 'effects', measure: 'Z', format: decimal })
    return { across, drawing: { plot, table: csvOf(across) } }
  }, [attributes])
  const within = attributes.flatMap(({ name, sets }) => sets.map((row) => ({ ...row, attribute: name, set: row.name })))
  return (
    <Stack gap="md">
      {/* The page says that the data are synthetic. */}
      <Cautions cautions={cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA')} />
      <Chart
        level={2}
        title="Median and maximum Z"
        description="The dot is the largest Z of any two groups in any set, and the line leads back to the median. Z is an effect size, not a test, and a maximum grows by chance with the number of pairs."
        {...{ context, drawing, query }}
      />
      <ZTable
        title="Z across the sets"
        description="Under each maximum are the groups and the set that gave it."
        rows={across}
        query={query}
      />
      {attributes.map(({ name, exclusions }, at) => (
        <Exclusions key={at} of={name} exclusions={exclusions} />
      ))}
      {within.length > across.length && (
        <ZTable title="Z within each set" description="The same, for one set at a time." rows={within} query={query} />
      )}
    </Stack>
  )
}
