import { Autocomplete, Checkbox, Group, NativeSelect, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useRef, useState } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { BodySide } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { counted } from '../../../ui/format.ts'
import { Notice } from '../../../ui/notice.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { ReadingSet } from './reading-set.ts'
import { Swatch } from './swatch.tsx'
import { axisProblem, type Space, SPACES, typedColour, typedNumber } from './typed-colour.ts'

const mutation = graphql(`
  mutation EnterReadings(
    $dataset: String!
    $set: String!
    $subject: String!
    $readings: [ReadingInput!]!
    $device: String
    $time: DateTime
  ) {
    enterReadings(dataset: $dataset, set: $set, subject: $subject, readings: $readings, device: $device, time: $time) {
      keysCreated
      valuesAdded
    }
  }
`)

const SIDES = [
  { value: '', label: 'Neither' },
  { value: 'LEFT', label: 'Left' },
  { value: 'RIGHT', label: 'Right' },
]
const INDICES = ['Melanin', 'Erythema']
const AXES = 3
const blankRow = (): string[] => Array<string>(AXES + INDICES.length).fill('')
const isFilled = (row: string[]): boolean => row.some((text) => text.trim() !== '')
const today = (): string => new Date().toLocaleDateString('en-CA')

function cellProblem(space: Space, column: number, text: string): string | undefined {
  if (column < AXES) return axisProblem(space, column, text)
  return text.trim() !== '' && Number.isNaN(typedNumber(text)) ? 'A number' : undefined
}

/** It stays open after saving, ready for the next site. */
export function EntryForm({ set }: { set?: ReadingSet }): ReactNode {
  const dataset = useDataset().slug
  const form = useForm({
    initialValues: {
      set: set?.name ?? 'colorimeter',
      subject: '',
      site: '',
      side: '' as BodySide | '',
      device: set?.devices.length === 1 ? set.devices[0]! : '',
      day: today(),
      space: 'lab' as Space,
      withIndices: false,
    },
  })
  const [rows, setRows] = useState([blankRow()])
  const [tried, setTried] = useState(false)
  const siteField = useRef<HTMLInputElement>(null)
  const enter = useApiMutation(mutation, {
    onSuccess() {
      setRows([blankRow()])
      setTried(false)
      siteField.current?.select()
    },
  })
  const { site, side, device, day, space, withIndices, ...owner } = form.values
  const headers = [...SPACES[space].axes, ...(withIndices ? INDICES : [])]
  const filled = rows.map((row) => row.slice(0, headers.length)).filter(isFilled)

  function type(row: number, column: number, text: string): void {
    const typed = rows.with(row, rows[row]!.with(column, text))
    setRows(isFilled(typed.at(-1)!) ? [...typed, blankRow()] : typed)
  }

  function save(): void {
    setTried(true)
    if (enter.isPending || filled.some((row) => row.some((text, column) => cellProblem(space, column, text)))) return
    const readings = filled.map((row) => {
      const [melanin, erythema] = row.slice(AXES).map((text) => (text.trim() === '' ? null : typedNumber(text)))
      return {
        ...typedColour(space, row.slice(0, AXES))!.input,
        site: site.trim() || null,
        side: side || null,
        melanin,
        erythema,
      }
    })
    enter.mutate({ dataset, ...owner, readings, device: device.trim() || null, time: day ? `${day}T00:00:00Z` : null })
  }

  const saved = enter.data?.enterReadings
  return (
    <Form submit="Save readings" status={enter} disabled={filled.length === 0} onSubmit={save}>
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        <TextInput label="Reading set" required maxLength={200} {...form.getInputProps('set')} />
        <Autocomplete label="Device" data={set?.devices} maxLength={200} {...form.getInputProps('device')} />
        <TextInput label="Date" type="date" max="8999-12-31" {...form.getInputProps('day')} />
        <NativeSelect
          label="Colour as"
          data={Object.entries(SPACES).map(([value, { label }]) => ({ value, label }))}
          {...form.getInputProps('space')}
        />
      </SimpleGrid>
      <Checkbox label="With melanin and erythema" {...form.getInputProps('withIndices', { type: 'checkbox' })} />
      <SimpleGrid cols={3} spacing="xs">
        <TextInput label="Subject" required data-autofocus maxLength={200} {...form.getInputProps('subject')} />
        <Autocomplete
          ref={siteField}
          label="Site"
          data={set?.sites}
          maxLength={200}
          openOnFocus={false}
          {...form.getInputProps('site')}
        />
        <NativeSelect label="Side" data={SIDES} {...form.getInputProps('side')} />
      </SimpleGrid>
      <Stack gap={6}>
        {rows.map((row, at) => (
          <Group key={at} gap="xs" wrap="nowrap" align="flex-start">
            {headers.map((header, column) => (
              <TextInput
                key={column}
                flex={1}
                aria-label={`${header} of repeat ${at + 1}`}
                placeholder={header}
                autoComplete="off"
                value={row[column]}
                error={tried && isFilled(row) && cellProblem(space, column, row[column]!)}
                onChange={(event) => type(at, column, event.currentTarget.value)}
              />
            ))}
            <Swatch hex={typedColour(space, row.slice(0, AXES))?.hex} width={44} height={36} />
          </Group>
        ))}
        <Text size="xs" c="dimmed">
          A row for each repeat. Tab moves on, and Enter saves.
        </Text>
      </Stack>
      {saved && (
        <Notice tone="success">
          Saved {counted(saved.valuesAdded, 'reading')} of {enter.variables?.subject}
          {saved.keysCreated > 0 && ', who is new to the dataset'}.
        </Notice>
      )}
    </Form>
  )
}
