import { useDebouncedValue } from '@mantine/hooks'
import { found } from '../../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { ExperimentPlanQuery, ExperimentPlanQueryVariables } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { useDataset } from '../../shell/dataset.ts'
import { designInput, lackOf, type Draft } from './draft.ts'

const planQuery = graphql(`
  query ExperimentPlan($dataset: String!, $design: ExperimentDesignInput!, $needsPhotos: Boolean!) {
    dataset(slug: $dataset) {
      experimentPlan(design: $design, needsPhotos: $needsPhotos) {
        problem
        largest {
          trainSize
          testSize
        }
        groups {
          name
          benign
          malignant
          subjects
        }
        arms {
          name
        }
        exclusions {
          reason
          count
        }
        cautions {
          message
        }
      }
    }
  }
`)

export type Plan = NonNullable<ExperimentPlanQuery['dataset']>['experimentPlan']

const PAUSE_MS = 400

/** Checks a design whenever the typing pauses. Until then the last check stands, as placeholder data. */
export function usePlan(draft: Draft, needsPhotos: boolean): ApiQuery<Plan> {
  const variables = { dataset: useDataset().slug, design: designInput(draft), needsPhotos }
  const wanted = lackOf(draft) ? '' : JSON.stringify(variables)
  const [asked] = useDebouncedValue(wanted, PAUSE_MS)
  const query = useApiQuery(
    planQuery,
    JSON.parse(asked || '{}') as ExperimentPlanQueryVariables,
    ({ dataset }) => found(dataset).experimentPlan,
    { enabled: asked !== '', keepPrevious: true },
  )
  return asked === wanted && wanted ? query : { ...query, isPlaceholderData: true }
}
