// The count, mean and SD of mated and non-mated scores, as the columns of a table and of its CSV.
import { score } from '@tonemark/charts/score-numbers'
import { Z_KINDS } from '@tonemark/charts/z-summary'
import type { ScoreMomentsFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import type { Column } from '../../../ui/data-table.tsx'
import { count } from '../../../ui/format.ts'
import type { CsvCell } from '../../results/csv.ts'

graphql(`
  fragment ScoreMoments on ScoreGroup {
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
  }
`)

const scoreText = (value: number | null | undefined): string => (value == null ? 'n/a' : score(value))

export const momentColumns = Z_KINDS.flatMap(({ kind, words }): Column<ScoreMomentsFragment>[] => [
  { header: words, end: true, cell: (row) => count(row[kind].count) },
  { header: `${words} mean`, end: true, cell: (row) => scoreText(row[kind].mean) },
  { id: `${words} SD`, header: 'SD', end: true, cell: (row) => scoreText(row[kind].sd) },
])

export const momentHeaders = Z_KINDS.flatMap(({ words }) =>
  ['', ' mean', ' SD'].map((end) => words.toLowerCase() + end),
)

export const momentCells = (row: ScoreMomentsFragment): CsvCell[] =>
  Z_KINDS.flatMap(({ kind }) => [row[kind].count, row[kind].mean, row[kind].sd])
