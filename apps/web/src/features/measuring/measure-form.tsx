import { NativeSelect, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import type { Operation } from '../../api/request.ts'
import { useApiMutation } from '../../api/use-api-mutation.ts'
import { Form } from '../../ui/form.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'

const CONDITIONS = [
  { name: 'device', label: 'Camera', otherwise: 'From EXIF' },
  { name: 'environment', label: 'Room or lighting', otherwise: 'Not recorded' },
  { name: 'time', label: 'Time of capture', otherwise: 'From EXIF' },
] as const

export interface MeasureFormProps {
  /** The names of the images' attributes. */
  attributes: string[]
  onStart: () => void
}

interface Props<Variables> extends MeasureFormProps {
  operation: Operation<{ job: { id: string } }, Variables>
  /** All but the reading set and the conditions. */
  variables: NoInfer<Variables>
  /** The name of the reading set, unless another is given. */
  set: string
  /** Further fields. */
  children?: ReactNode
}

/** Starts a job that measures photos, and puts it in the URL as `job`. */
export function MeasureForm<Variables>({
  operation,
  variables,
  set,
  attributes,
  onStart,
  children,
}: Props<Variables>): ReactNode {
  const form = useForm({ initialValues: { name: '', device: '', environment: '', time: '' } })
  const measure = useApiMutation(operation, {
    onSuccess({ job }) {
      onStart()
      changeUrl({ job: job.id }, { replace: true })
    },
  })
  const given = Object.fromEntries(Object.entries(form.values).filter(([, value]) => value.trim() !== ''))
  return (
    <Form submit="Start" status={measure} onSubmit={() => measure.mutate({ ...variables, ...given })}>
      {children}
      <TextInput label="Reading set" placeholder={set} {...form.getInputProps('name')} />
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
