import type { ColourSpace, IrisModelQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'

export const modelsQuery = graphql(`
  query IrisModels($dataset: String!) {
    dataset(slug: $dataset) {
      irisModels {
        name
        version
      }
    }
  }
`)

export const modelQuery = graphql(`
  query IrisModel($dataset: String!, $model: String!, $version: Int) {
    dataset(slug: $dataset) {
      irisModel(model: $model, version: $version) {
        name
        version
        space
        scale
        recordedAt
        recordedBy
        colours {
          label
          swatch
        }
        cautions {
          message
        }
        training {
          dataset
          revision
          source
          photos
          subjects
          folds
          seed
          sameRange
          sclera
          drawnOnly
          exclusions {
            reason
            count
          }
        }
        evaluations {
          space
          confusion
          rates {
            ...Estimate
          }
          meanRate {
            ...Estimate
          }
        }
      }
    }
  }
`)

export type Model = NonNullable<NonNullable<IrisModelQuery['dataset']>['irisModel']>
export type ModelName = Pick<Model, 'name' | 'version'>

export const SPACES: ColourSpace[] = ['RGB', 'HSV', 'CIELAB', 'CIELUV']

export const modelTitle = ({ name, version }: ModelName): string => `${name}, version ${version}`

export const testOf = ({ training: { folds, seed } }: Model): string =>
  `${folds ? `${folds}-fold cross-validation` : 'Three to one'}, split by subject with seed ${seed}`
