import { NativeSelect, TextInput, type TextInputProps } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Option } from '../../../ui/options.ts'

interface Props {
  label: string
  description?: string
  options: Option[]
  /** The field for a value that is not among them. Its label is also the last option. */
  other: Pick<TextInputProps, 'description' | 'placeholder'> & { label: string }
  value: string
  onChange: (value: string) => void
}

/** No grouping can have this name, since names are trimmed. */
const OTHER = ' other'

export function ChoiceOrText({ options, other, value, onChange, ...words }: Props): ReactNode {
  const [typing, setTyping] = useState(!options.some((option) => option.value === value))
  return (
    <>
      <NativeSelect
        {...words}
        data={[...options, { value: OTHER, label: `${other.label}…` }]}
        value={typing ? OTHER : value}
        onChange={({ target }) => {
          setTyping(target.value === OTHER)
          onChange(target.value === OTHER ? '' : target.value)
        }}
      />
      {typing && (
        <TextInput
          {...other}
          required
          withAsterisk={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </>
  )
}
