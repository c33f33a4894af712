import { NativeSelect, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { SkinMask } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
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
    measureSkin(dataset: $dataset, mask: $mask, name: $name, device: $device, environment: $environment, time: $time) {
      id
    }
  }
`)

const CONDITIONS = [
  { name: 'device', label: 'Camera', otherwise: 'From EXIF' },
  { name: 'environment', label: 'Room or lighting', otherwise: 'Not recorded' },
  { name: 'time', label: 'Time of capture', otherwise: 'From EXIF' },
] as const

interface Props {
  mask: SkinMask
  /** The names of the images' attributes. */
  attributes: string[]
  onStart: (job: string) => void
}

export function MeasureForm({ mask, attributes, onStart }: Props): ReactNode {
  const { slug } = useDataset()
  const form = useForm({ initialValues: { name: '', device: '', environment: '', time: '' } })
  const measure = useApiMutation(measureMutation, { onSuccess: ({ measureSkin }) => onStart(measureSkin.id) })
  const given = Object.fromEntries(Object.entries(form.values).filter(([, value]) => value.trim() !== ''))
  return (
    <Form submit="Start" status={measure} onSubmit={() => measure.mutate({ dataset: slug, mask, ...given })}>
      <TextInput label="Reading set" placeholder={MASKS[mask].set} {...form.getInputProps('name')} />
      {CONDITIONS.map(({ name, label, otherwise }) => {
        const usual = attributes.find((attribute) => attribute.toLowerCase() === name)
        const others = attributes.filter((attribute) => attribute !== usual)
        const data = [{ value: '', label: usual ?? otherwise }, ...others.map((value) => ({ value, label: value }))]
        return (
          <NativeSelect
            key={name}
            label={label}
            description="The image attribute that holds it"
            data={data}
            {...form.getInputProps(name)}
          />
        )
      })}
    </Form>
  )
}
