import { SimpleGrid } from '@mantine/core'
import { zGrid } from '@tonemark/charts/z-grid'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Chart } from '../../results/chart.tsx'
import { TableSection } from '../../results/table-section.tsx'
import type { ScoreQuestion } from '../question.ts'
import { analysisOf } from '../results.ts'

const zQuery = graphql(`
  query ZPairs(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        zPairs {
          a
          b
          mated
          nonMated
        }
      }
    }
  }
`)

const title = 'Z of each pair of groups'
const kinds = [
  { kind: 'mated', header: 'Z of mated scores' },
  { kind: 'nonMated', header: 'Z of non-mated scores' },
] as const

const zText = (z: number | null | undefined): string => (z == null ? 'n/a' : decimal(z))

export function ZTable({ question: { variables, context } }: { question: ScoreQuestion }): ReactNode {
  const query = useApiQuery(zQuery, variables, analysisOf)
  const pairs = query.data?.zPairs
  const drawings = useMemo(
    () =>
      kinds.map(({ kind, header }) => {
        const cells = (pairs ?? []).map(({ a, b, [kind]: z }) => ({ a, b, z }))
        return {
          plot: zGrid(cells),
          table: { columns: ['a', 'b', header], rows: cells.map(({ a, b, z }) => [a, b, z]) },
        }
      }),
    [pairs],
  )
  const csv = pairs && {
    columns: ['a', 'b', ...kinds.map(({ header }) => header)],
    rows: pairs.map(({ a, b, mated, nonMated }) => [a, b, mated, nonMated]),
  }
  return (
    <TableSection
      {...{ title, csv, query: query.sent }}
      description="Z is the distance between two groups’ mean scores, over the root of their summed variances. It is an effect size, not a test: it does not grow with the number of comparisons, and has no p-value."
    >
      <Loaded query={query} height={180}>
        {({ zPairs }) => (
          <DataTable
            label={title}
            maxHeight={420}
            rows={zPairs}
            empty="Z needs two groups."
            columns={[
              { header: 'Group', cell: ({ a }) => a },
              { header: 'Against', cell: ({ b }) => b },
              ...kinds.map(({ kind, header }) => ({
                header,
                end: true,
                cell: (pair: (typeof zPairs)[number]) => zText(pair[kind]),
              })),
            ]}
          />
        )}
      </Loaded>
      {pairs && pairs.length > 1 && (
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          {kinds.map(({ header }, at) => (
            <Chart
              key={header}
              title={header}
              description="Darker is larger, up to 1."
              drawing={drawings[at]!}
              {...{ context, query: query.sent }}
            />
          ))}
        </SimpleGrid>
      )}
    </TableSection>
  )
}
