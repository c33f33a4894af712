import type { ReactNode } from 'react'
import type { SkinMask } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { MeasureForm, type MeasureFormProps } from '../../measuring/measure-form.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { MASKS } from './measurement.ts'

const measureMutation = graphql(`
  mutation MeasureSkin(
    $dataset: String!
    $mask: SkinMask!
    $name: String
    $device: String
    $environment: String
    $time: String
  ) {
    job: measureSkin(
      dataset: $dataset
      mask: $mask
      name: $name
      device: $device
      environment: $environment
      time: $time
    ) {
      id
    }
  }
`)

export function SkinForm({ mask, ...form }: MeasureFormProps & { mask: SkinMask }): ReactNode {
  const variables = { dataset: useDataset().slug, mask }
  return <MeasureForm operation={measureMutation} variables={variables} set={MASKS[mask].set} {...form} />
}
