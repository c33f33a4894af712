import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApiQueries } from '../../../api/use-api-query.ts'
import type { Filter } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { count } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { contextOf, groupBy, type Factor } from '../../audit/factors.ts'
import { GroupName } from '../../audit/group-name.tsx'
import { standingOf } from '../../audit/group-plot.ts'
import { TableSection } from '../../results/table-section.tsx'
import { analysisOf, useScoreAnalysis } from '../../scores/results.ts'
import type { ScoreSet } from '../../scores/score-sets.ts'
import { Distributions } from '../../scores/verification/distributions.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { momentCells, momentColumns, momentHeaders } from './moments.ts'

const groupsQuery = graphql(`
  query GroupScores($dataset: String!, $scores: String!, $by: [GroupBy!]!, $where: Filter, $minGroupSize: Int) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize) {
        groups {
          name
          ungrouped
          compared
          subjects
          ...ScoreMoments
        }
      }
    }
  }
`)

interface Props {
  /** At least one. */
  sets: ScoreSet[]
  factor: Factor
  where?: Filter
  minGroupSize: number
}

/** Matchers have scales of their own, so one set is drawn at a time: the URL's `drawn`. */
function GroupDistributions({ sets, factor, where, minGroupSize }: Props): ReactNode {
  const { drawn } = useUrlState()
  const { name, direction } = sets.find(({ name }) => name === drawn) ?? sets[0]!
  const variables = { dataset: useDataset().slug, scores: name, by: [groupBy(factor)], where, minGroupSize }
  const query = useScoreAnalysis({ variables }, { keepPrevious: true })
  return (
    <Loaded query={query} height={520}>
      {(analysis) => (
        <Distributions
          title={`Distributions by ${factor.title}`}
          level={3}
          question={{ distance: direction === 'DISTANCE', context: contextOf(name, [factor], where) }}
          {...{ analysis, query: query.sent }}
          controls={
            <NativeSelect
              aria-label={`Set to draw by ${factor.title}`}
              maw={320}
              data={sets.map(({ name }) => name)}
              value={name}
              onChange={({ target }) => changeUrl({ drawn: target.value })}
            />
          }
        />
      )}
    </Loaded>
  )
}

/** One of the paper's Tables IV and VI to VIII. */
export function GroupScores(props: Props): ReactNode {
  const { sets, factor, where, minGroupSize } = props
  const { slug } = useDataset()
  const query = useApiQueries(
    groupsQuery,
    sets.map(({ name }) => ({ dataset: slug, scores: name, by: [groupBy(factor)], where, minGroupSize })),
    analysisOf,
  )
  const title = `Scores by ${factor.title}`
  const rows = query.data?.flatMap(({ groups }, at) =>
    groups.map((group) => ({ ...group, set: sets[at]!.name, standing: standingOf(group) })),
  )
  const csv = rows && {
    columns: ['set', 'group', 'left out of Z', 'subjects', ...momentHeaders],
    rows: rows.map((row) => [row.set, row.name, row.standing, row.subjects, ...momentCells(row)]),
  }
  return (
    <TableSection
      {...{ title, csv, query: query.sent }}
      description="A comparison counts for a group if both of its captures are in it."
    >
      <Loaded query={query} height={260}>
        {() => (
          <DataTable
            label={title}
            maxHeight={640}
            rows={rows!}
            empty="No comparison lies within a group."
            columns={[
              { header: 'Set', cell: ({ set }) => <span style={{ whiteSpace: 'nowrap' }}>{set}</span> },
              { header: 'Group', cell: ({ name, standing }) => <GroupName name={name} standing={standing} /> },
              { header: 'Subjects', end: true, cell: ({ subjects }) => count(subjects ?? 0) },
              ...momentColumns,
            ]}
          />
        )}
      </Loaded>
      <GroupDistributions {...props} />
    </TableSection>
  )
}
