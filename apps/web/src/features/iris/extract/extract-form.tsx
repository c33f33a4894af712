import { NativeSelect } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Framing } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { optionsOf } from '../../../ui/options.ts'
import { MeasureForm, type MeasureFormProps } from '../../measuring/measure-form.tsx'
import { useDataset } from '../../shell/dataset.ts'

const measureMutation = graphql(`
  mutation MeasureIris(
    $dataset: String!
    $framing: Framing!
    $name: String
    $device: String
    $environment: String
    $time: String
  ) {
    job: measureIris(
      dataset: $dataset
      framing: $framing
      name: $name
      device: $device
      environment: $environment
      time: $time
    ) {
      id
    }
  }
`)

const FRAMINGS: Record<Framing, string> = {
  AUTO: 'A face if one is found, or else one eye',
  FACE: 'A face',
  CLOSE_UP: 'One eye, close up',
}

export function ExtractForm(form: MeasureFormProps): ReactNode {
  const [framing, setFraming] = useState<Framing>('AUTO')
  return (
    <MeasureForm operation={measureMutation} variables={{ dataset: useDataset().slug, framing }} set="irises" {...form}>
      <NativeSelect
        label="Each photo shows"
        description="Photos that were extracted under another choice are extracted again"
        data={optionsOf(FRAMINGS)}
        value={framing}
        onChange={({ target }) => setFraming(target.value as Framing)}
      />
    </MeasureForm>
  )
}
