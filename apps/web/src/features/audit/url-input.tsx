import { TextInput, type TextInputProps } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { settingFault, settings, type SettingName } from './settings.ts'

interface Props extends TextInputProps {
  parameter: string
  /** A parameter that cannot stand beside this one. */
  clears?: string
  usual?: string
  fault: (text: string) => string | undefined
}

/** A field that changes the URL on Enter or on leaving it, since each change starts an analysis. */
export function UrlInput({ parameter, clears, usual = '', fault, ...input }: Props): ReactNode {
  const applied = useUrlState()[parameter] ?? usual
  const [draft, setDraft] = useState<{ text: string; over: string }>()
  const text = draft?.over === applied ? draft.text : applied
  const error = fault(text)
  const apply = (): void => {
    if (error) return
    setDraft(undefined)
    if (text.trim() !== applied) changeUrl({ [parameter]: text.trim(), ...(clears && { [clears]: null }) })
  }
  return (
    <TextInput
      {...input}
      error={error}
      value={text}
      onChange={(event) => setDraft({ text: event.currentTarget.value, over: applied })}
      onBlur={apply}
      onKeyDown={(event) => event.key === 'Enter' && apply()}
    />
  )
}

export function SettingInput({ name, usual = settings[name].usual }: { name: SettingName; usual?: number }): ReactNode {
  const { label, description, whole } = settings[name]
  return (
    <UrlInput
      parameter={name}
      label={label}
      description={description}
      inputMode={whole && 'numeric'}
      usual={String(usual)}
      fault={(text) => settingFault(name, text)}
    />
  )
}
