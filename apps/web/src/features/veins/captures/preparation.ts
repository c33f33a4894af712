import { found } from '../../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { VeinMatcher, VeinPreparationQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { useDataset } from '../../shell/dataset.ts'

const preparationQuery = graphql(`
  query VeinPreparation($dataset: String!, $image: String!, $matcher: VeinMatcher!) {
    dataset(slug: $dataset) {
      veinPreparation(image: $image, matcher: $matcher) {
        stages {
          name
          url
        }
        failure
        reason
      }
    }
  }
`)

/** One capture, as one matcher sees it. */
export interface Capture {
  image: string
  matcher: VeinMatcher
}

type Preparation = NonNullable<NonNullable<VeinPreparationQuery['dataset']>['veinPreparation']>

export const usePreparation = (capture: Capture): ApiQuery<Preparation> =>
  useApiQuery(preparationQuery, { dataset: useDataset().slug, ...capture }, ({ dataset }) =>
    found(dataset?.veinPreparation, 'capture'),
  )
