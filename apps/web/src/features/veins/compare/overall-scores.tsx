import { Anchor, Stack } from '@mantine/core'
import Link from 'next/link'
import { useMemo, type ReactNode } from 'react'
import { useApiQueries } from '../../../api/use-api-query.ts'
import type { Filter } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { contextOf } from '../../audit/factors.ts'
import { filterText } from '../../filters/filter.ts'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { Reasons, TableSection } from '../../results/table-section.tsx'
import { estimateCells, estimateColumns, RateCell, ratePlot } from '../../scores/rates.tsx'
import { analysisOf } from '../../scores/results.ts'
import type { ScoreSet } from '../../scores/score-sets.ts'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { momentCells, momentColumns, momentHeaders } from './moments.ts'

const overallQuery = graphql(`
  query OverallScores($dataset: String!, $scores: String!, $where: Filter) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, where: $where) {
        cautions {
          message
        }
        overall {
          ...ScoreMoments
          eer {
            ...Estimate
          }
        }
      }
    }
  }
`)

const title = 'Each set as a whole'

/** The paper's Tables II and III. */
export function OverallScores({ sets, where }: { sets: ScoreSet[]; where?: Filter }): ReactNode {
  const { slug } = useDataset()
  const query = useApiQueries(
    overallQuery,
    sets.map(({ name }) => ({ dataset: slug, scores: name, where })),
    analysisOf,
  )
  const rows = useMemo(() => query.data?.map(({ overall }, at) => ({ ...overall, set: sets[at]! })), [query.data, sets])
  const drawing = useMemo(() => {
    const eers = rows?.map(({ set, eer, mated, nonMated }) => ({
      ...{ name: set.name, estimate: eer },
      n: mated.count + nonMated.count,
    }))
    return eers && eers.length > 1 && ratePlot(eers, 'EER')
  }, [rows])
  const csv = rows && {
    columns: ['set', 'matcher', ...estimateColumns('EER'), ...momentHeaders],
    rows: rows.map((row) => [row.set.name, row.set.algorithm, ...estimateCells(row.eer), ...momentCells(row)]),
  }
  const filter = where && filterText(where)
  return (
    <TableSection
      {...{ title, csv, query: query.sent }}
      description="Mated scores are the genuine ones, and non-mated the impostors’. Each matcher has its own scale of scores. An EER stands over its 95% interval."
    >
      <Loaded query={query} height={260}>
        {(analyses) => (
          <Stack gap={6}>
            <DataTable
              label={title}
              rows={rows!}
              columns={[
                {
                  header: 'Set',
                  cell: ({ set: { name } }) => (
                    <Anchor
                      component={Link}
                      href={datasetPath(slug, 'scores', { scores: name, ...(filter && { where: filter }) })}
                      size="sm"
                      style={{ whiteSpace: 'nowrap' }}
                    >
                      {name}
                    </Anchor>
                  ),
                },
                { header: 'EER', end: true, cell: ({ eer }) => <RateCell estimate={eer} /> },
                ...momentColumns,
              ]}
            />
            <Reasons of={rows!.map(({ set, eer }) => [set.name, eer])} />
            <Cautions cautions={analyses.flatMap(({ cautions }) => cautions)} />
          </Stack>
        )}
      </Loaded>
      {drawing && (
        <Chart
          title="EER of each set"
          description="Lines are 95% intervals."
          context={contextOf(sets.map(({ name }) => name).join(', '), [], where)}
          {...{ drawing, query: query.sent }}
        />
      )}
    </TableSection>
  )
}
