import type { ZSummaryQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'

graphql(`
  fragment ZSpread on ZSpread {
    pairs
    median
    max
    reason
    widest {
      set
      a
      b
    }
  }
`)

export const zSummaryQuery = graphql(`
  query ZSummary($dataset: String!, $scores: [String!], $each: [GroupBy!]!, $where: Filter, $minGroupSize: Int) {
    dataset(slug: $dataset) {
      zSummary(scores: $scores, each: $each, where: $where, minGroupSize: $minGroupSize) {
        cautions {
          code
          message
        }
        attributes {
          name
          n
          exclusions {
            reason
            count
          }
          mated {
            ...ZSpread
          }
          nonMated {
            ...ZSpread
          }
          sets {
            name
            n
            mated {
              ...ZSpread
            }
            nonMated {
              ...ZSpread
            }
          }
        }
      }
    }
  }
`)

export type ZSummary = NonNullable<NonNullable<ZSummaryQuery['dataset']>['zSummary']>
