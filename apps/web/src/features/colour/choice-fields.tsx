import { Checkbox, Group, NativeSelect, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ColourChoice, ColourCorrection } from '../../generated/graphql.ts'
import { including } from '../../ui/options.ts'
import classes from './choice-fields.module.css'

export const fieldGrid = { cols: { base: 1, xs: 2, md: 4 }, verticalSpacing: 'xs' }

const corrections: { value: ColourCorrection; label: string }[] = [
  { value: 'NONE', label: 'None' },
  { value: 'DEVICE', label: 'By device' },
  { value: 'BACKGROUND', label: 'By background (ratio)' },
  { value: 'BACKGROUND_DIFFERENCE', label: 'By background (difference)' },
]

interface Props {
  label: string
  sets: { name: string; sites: string[] }[]
  /** Without one, the fields offer a further choice. */
  choice?: ColourChoice
  optional?: boolean
  onChange: (choice: ColourChoice | undefined) => void
}

export function ChoiceFields({ label, sets, choice, optional, onChange }: Props): ReactNode {
  const sites = sets.find(({ name }) => name === choice?.readings)?.sites ?? []
  const options = [
    ...(optional ? [{ value: '', label: 'None' }] : []),
    ...sets.map(({ name }) => ({ value: name, label: name })),
  ]
  return (
    <SimpleGrid {...fieldGrid} role="group" aria-label={`Readings for ${label.toLowerCase()}`}>
      <NativeSelect
        label={label}
        data={including(options, choice?.readings)}
        value={choice?.readings ?? ''}
        onChange={({ currentTarget: { value } }) => onChange(value ? { readings: value } : undefined)}
      />
      {choice && (
        <NativeSelect
          label="Correction"
          data={corrections}
          value={choice.correction ?? 'NONE'}
          onChange={(event) => onChange({ ...choice, correction: event.currentTarget.value as ColourCorrection })}
        />
      )}
      {choice && sites.length > 1 && (
        <Checkbox.Group
          label="Only these sites"
          className={classes.sites}
          value={[choice.sites ?? []].flat()}
          onChange={(sites) => onChange({ ...choice, sites })}
        >
          <Group gap="6px 16px" mt={8} mah={120} style={{ overflowY: 'auto' }}>
            {sites.map((site) => (
              <Checkbox key={site} size="xs" value={site} label={site} />
            ))}
          </Group>
        </Checkbox.Group>
      )}
    </SimpleGrid>
  )
}
