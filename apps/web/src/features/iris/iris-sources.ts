import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { useDataset } from '../shell/dataset.ts'

const sourcesQuery = graphql(`
  query IrisSources($dataset: String!) {
    dataset(slug: $dataset) {
      sources {
        name
        scale {
          name
          builtIn
        }
        provenance {
          method
        }
      }
    }
  }
`)

export interface IrisSource {
  name: string
  /** False on a dataset's own scale, which may be of anything. */
  onIrisScale: boolean
}

/** The sources that may hold eye colours. People's labels come before a model's, since the first is the default. */
export function useIrisSources(): ApiQuery<IrisSource[]> {
  return useApiQuery(sourcesQuery, { dataset: useDataset().slug }, ({ dataset }) =>
    found(dataset)
      .sources.filter(({ scale }) => scale.name === 'iris' || !scale.builtIn)
      .map(({ name, scale, provenance }) => ({
        name,
        onIrisScale: scale.builtIn,
        computed: provenance.method === 'ALGORITHM',
      }))
      .sort((a, b) => Number(a.computed) - Number(b.computed) || Number(b.onIrisScale) - Number(a.onIrisScale)),
  )
}
