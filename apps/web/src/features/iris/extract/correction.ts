import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { CorrectIrisMutationVariables } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { useDataset } from '../../shell/dataset.ts'
import type { EyeProps } from './eye.ts'

const correctMutation = graphql(`
  mutation CorrectIris(
    $dataset: String!
    $image: String!
    $side: EyeSide!
    $circle: CircleInput
    $region: [PointInput!]
  ) {
    correctIris(dataset: $dataset, image: $image, side: $side, circle: $circle, region: $region) {
      version
    }
  }
`)

export type EditorProps = EyeProps & { onDone: () => void }

interface Correction {
  error: Error | null
  isPending: boolean
  /** What is not named stays as a curator left it. */
  save: (edit: Pick<CorrectIrisMutationVariables, 'circle' | 'region'>) => void
}

export function useCorrection({ image, eye }: EyeProps, onDone?: () => void): Correction {
  const { slug } = useDataset()
  const { error, isPending, mutate } = useApiMutation(correctMutation)
  const kept = { circle: eye.circleDrawn ? eye.circle : null, region: eye.region }
  // Given to `mutate`, `onDone` waits until the eye has been reloaded, so that the old outline is not shown again.
  const save: Correction['save'] = (edit) =>
    mutate({ dataset: slug, image: image.key, side: eye.side, ...kept, ...edit }, { onSuccess: onDone })
  return { error, isPending, save }
}
