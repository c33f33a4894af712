import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { OperatingPointQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import type { ScoreQuestion } from '../question.ts'
import { analysisOf } from '../results.ts'

graphql(`
  fragment ErrorRates on ErrorRates {
    name
    ungrouped
    compared
    mated
    nonMated
    falseMatches
    falseNonMatches
    fmr {
      ...Estimate
    }
    fnmr {
      ...Estimate
    }
  }
`)

const pointQuery = graphql(`
  query OperatingPoint(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $threshold: Float
    $fmr: Float
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        at(threshold: $threshold, fmr: $fmr) {
          threshold
          overall {
            ...ErrorRates
          }
          groups {
            ...ErrorRates
          }
        }
      }
    }
  }
`)

type Analysis = NonNullable<NonNullable<OperatingPointQuery['dataset']>['scoreAnalysis']>
export type OperatingPoint = NonNullable<Analysis['at']>

export const pointOf = <Point>(answer: {
  dataset?: { scoreAnalysis?: { at?: Point | null } | null } | null
}): Point => {
  const point = analysisOf(answer).at
  if (point) return point
  throw new Error('Finding a threshold takes both mated and non-mated comparisons. Type one instead.')
}

export const useOperatingPoint = ({ variables, at }: ScoreQuestion): ApiQuery<OperatingPoint> =>
  useApiQuery(pointQuery, { ...variables, ...at }, pointOf, { keepPrevious: true })
