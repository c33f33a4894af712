import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { CatalogueQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { useDataset } from '../shell/dataset.ts'

export const catalogueQuery = graphql(`
  query Catalogue($dataset: String!) {
    dataset(slug: $dataset) {
      imagesWithPixels
      sources {
        name
        unit
        variable
        scale {
          ...Scale
        }
      }
      attributes {
        name
        of
        count
        distinctCount
        numeric
        min
        max
      }
    }
  }
`)

/** What a dataset can be filtered, grouped and compared by. */
export type Catalogue = NonNullable<CatalogueQuery['dataset']>
export type Source = Catalogue['sources'][number]
export type Attribute = Catalogue['attributes'][number]

export function useCatalogue(): ApiQuery<Catalogue> {
  return useApiQuery(catalogueQuery, { dataset: useDataset().slug }, ({ dataset }) => found(dataset))
}
