import type { ExplainScoresQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'

export const explainQuery = graphql(`
  query ExplainScores(
    $dataset: String!
    $scores: String!
    $terms: [ModelTermInput!]
    $lightness: ColourChoice
    $where: Filter
    $resampling: Resampling
  ) {
    dataset(slug: $dataset) {
      explainScores(scores: $scores, terms: $terms, lightness: $lightness, where: $where, resampling: $resampling) {
        n
        comparisons
        exclusions {
          reason
          count
        }
        headline
        summary
        residualDeviation
        together {
          found
        }
        cautions {
          code
          message
        }
        terms {
          name
          standardDeviation
          levels {
            name
            subjects
          }
          test {
            p
            adjustedP
            found
          }
          addedRSquared
          kept
          selected {
            ...Estimate
          }
          effects {
            name
            estimate {
              ...Estimate
            }
          }
        }
      }
    }
  }
`)

export type Explanation = NonNullable<NonNullable<ExplainScoresQuery['dataset']>['explainScores']>
