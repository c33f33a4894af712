import type { ReadingSetsQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'

export const readingSetsQuery = graphql(`
  query ReadingSets($dataset: String!) {
    dataset(slug: $dataset) {
      readingSets {
        name
        origin
        method
        count
        subjectCount
        imageCount
        sites
        devices
        environments
        provenance {
          note
          fileName
          recordedBy
          recordedAt
        }
      }
    }
  }
`)

export type ReadingSet = NonNullable<ReadingSetsQuery['dataset']>['readingSets'][number]
