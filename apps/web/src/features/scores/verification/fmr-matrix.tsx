import { fmrGrid } from '@tonemark/charts/fmr-grid'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { Part } from '../../audit/part.tsx'
import { Chart } from '../../results/chart.tsx'
import type { ScoreQuestion } from '../question.ts'
import { estimateCells, estimateColumns } from '../rates.tsx'
import { pointOf } from './operating-point.ts'

const matrixQuery = graphql(`
  query FmrMatrix(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $eitherWay: Boolean
    $threshold: Float
    $fmr: Float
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
        at(threshold: $threshold, fmr: $fmr) {
          fmrMatrix {
            probe
            reference
            nonMated
            falseMatches
            fmr {
              ...Estimate
            }
          }
        }
      }
    }
  }
`)

const title = 'FMR between groups'

export function FmrMatrix({
  question: { variables, at, eitherWay },
  context,
}: {
  question: ScoreQuestion
  context: string[]
}): ReactNode {
  const query = useApiQuery(matrixQuery, { ...variables, ...at, eitherWay }, pointOf, { keepPrevious: true })
  const cells = query.data?.fmrMatrix
  const drawing = useMemo(() => {
    return {
      plot: fmrGrid(cells ?? []),
      table: {
        columns: ['probe', 'reference', 'non-mated', 'false matches', ...estimateColumns('FMR'), 'reason'],
        rows: (cells ?? []).map(({ probe, reference, nonMated, falseMatches, fmr }) => [
          probe,
          reference,
          nonMated,
          falseMatches,
          ...estimateCells(fmr),
          fmr.reason,
        ]),
      },
    }
  }, [cells])
  if (cells && cells.length < 2) return null
  return (
    <Part title={title} query={query} height={340}>
      {() => (
        <Chart
          level={2}
          {...{ title, context, drawing, query: query.sent }}
          description="Darker is higher, on a logarithmic scale. “<” is an upper bound where no false match was seen, and “n/a” a pair that was never compared. The CSV has counts and intervals."
        />
      )}
    </Part>
  )
}
