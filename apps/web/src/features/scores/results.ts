import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { ScoreAnalysisQuery, ScoreAnalysisQueryVariables } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'

graphql(`
  fragment ScoreShape on ScoreGroup {
    name
    ungrouped
    compared
    subjects
    mated {
      count
      min
      max
      histogram {
        from
        to
        count
      }
    }
    nonMated {
      count
      min
      max
      histogram {
        from
        to
        count
      }
    }
    curve {
      threshold
      fmr
      fnmr
    }
  }
`)

// It asks for no interval, so the charts are up before anything is resampled.
const analysisQuery = graphql(`
  query ScoreAnalysis(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        n
        matedAcrossGroups
        exclusions {
          reason
          count
        }
        cautions {
          code
          message
        }
        overall {
          ...ScoreShape
        }
        groups {
          ...ScoreShape
        }
      }
    }
  }
`)

export type ScoreAnalysis = NonNullable<NonNullable<ScoreAnalysisQuery['dataset']>['scoreAnalysis']>

export const analysisOf = <Result>({ dataset }: { dataset?: { scoreAnalysis?: Result | null } | null }): Result =>
  found(dataset?.scoreAnalysis, 'score analysis')

export const useScoreAnalysis = (
  { variables }: { variables: ScoreAnalysisQueryVariables },
  { keepPrevious = false } = {},
): ApiQuery<ScoreAnalysis> => useApiQuery(analysisQuery, variables, analysisOf, { keepPrevious })
