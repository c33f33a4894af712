import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { ScoreSetsQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { useDataset } from '../shell/dataset.ts'

const setsQuery = graphql(`
  query ScoreSets($dataset: String!) {
    dataset(slug: $dataset) {
      scoreSets {
        name
        algorithm
        direction
        mated
        nonMated
        samples
        selfComparisons
        failed
        repeated
        repeatsDropped
        matedRule
        note
        fileName
        recordedBy
        recordedAt
      }
    }
  }
`)

export type ScoreSet = NonNullable<ScoreSetsQuery['dataset']>['scoreSets'][number]

export const useScoreSets = (): ApiQuery<ScoreSet[]> =>
  useApiQuery(setsQuery, { dataset: useDataset().slug }, ({ dataset }) => found(dataset).scoreSets)
