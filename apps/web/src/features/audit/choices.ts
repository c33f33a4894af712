import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { AuditChoicesQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { useDataset } from '../shell/dataset.ts'

const choicesQuery = graphql(`
  query AuditChoices($dataset: String!) {
    dataset(slug: $dataset) {
      predictionSets {
        name
        kind
        count
      }
      sources {
        name
        unit
        labelled
        scale {
          name
        }
        provenance {
          derivedFrom
        }
      }
      panels {
        name
        scale {
          name
        }
        counts {
          images
        }
      }
    }
  }
`)

/** What can be audited, and which other labels an audit can be checked against. */
export type Choices = NonNullable<AuditChoicesQuery['dataset']>
export type PredictionSet = Choices['predictionSets'][number]

export const useChoices = (): ApiQuery<Choices> =>
  useApiQuery(choicesQuery, { dataset: useDataset().slug }, ({ dataset }) => found(dataset))
