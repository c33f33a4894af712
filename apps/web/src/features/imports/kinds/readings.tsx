import { Button, Group, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { request } from '../../../api/request.ts'
import type { DateOrder, ReadingOrigin } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { quiet } from '../../../ui/dialog-button.tsx'
import { type Space, SPACES } from '../../colour/readings/typed-colour.ts'
import { guessSubject } from '../guesses.ts'
import type { ImportFormProps, TableFormProps, TableKind } from '../import-kind.ts'
import { ColumnSelect, KeepFolders, MappingForm } from '../mapping-fields.tsx'
import { type Detail, guessColours, guessDetails } from '../reading-guesses.ts'

const mutation = graphql(`
  mutation ImportReadings(
    $dataset: String!
    $upload: ID!
    $table: TableOptions
    $dryRun: Boolean!
    $replace: Boolean!
    $origin: ReadingOrigin!
    $name: String
    $key: String
    $keepFolders: Boolean! = false
    $subject: String
    $subjectPattern: String
    $lab: [[String!]!]
    $srgb: [[String!]!]
    $melanin: [String!]
    $erythema: [String!]
    $background: String
    $site: String
    $side: String
    $repeat: String
    $device: String
    $environment: String
    $time: String
    $dateOrder: DateOrder
    $fixed: FixedConditions
    $note: String
  ) {
    job: importReadings(
      dataset: $dataset
      upload: $upload
      table: $table
      dryRun: $dryRun
      replace: $replace
      origin: $origin
      name: $name
      key: $key
      keepFolders: $keepFolders
      subject: $subject
      subjectPattern: $subjectPattern
      lab: $lab
      srgb: $srgb
      melanin: $melanin
      erythema: $erythema
      background: $background
      site: $site
      side: $side
      repeat: $repeat
      device: $device
      environment: $environment
      time: $time
      dateOrder: $dateOrder
      fixed: $fixed
      note: $note
    ) {
      id
    }
  }
`)

const ORIGINS = [
  { value: 'COLORIMETER', label: 'A colorimeter' },
  { value: 'IMAGE', label: 'Images, by another tool' },
]
const DATE_ORDERS = [
  { value: '', label: 'As the dates show' },
  { value: 'DAY_FIRST', label: 'Day first' },
  { value: 'MONTH_FIRST', label: 'Month first' },
]
const DETAILS: Record<Detail, string> = {
  site: 'Site',
  side: 'Side',
  repeat: 'Repeat',
  device: 'Device',
  environment: 'Environment',
  time: 'Time',
  melanin: 'Melanin',
  erythema: 'Erythema',
  background: 'Background L*',
}
const NOTE = { label: 'Note', description: 'What a paper should say of how they were taken.' }
const blankColour = (): string[] => ['', '', '']

const nullIfBlank = <Fields extends Record<string, string>>(fields: Fields): Record<keyof Fields, string | null> =>
  Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, text.trim() ? text : null])) as Record<
    keyof Fields,
    string | null
  >

function Form({ preview, onReady }: TableFormProps): ReactNode {
  const { columns } = preview
  const likely: Space =
    guessColours(preview, 'lab').length === 0 && guessColours(preview, 'srgb').length > 0 ? 'srgb' : 'lab'
  const guessed = (space: Space): string[][] => {
    const colours = guessColours(preview, space)
    return colours.length > 0 ? colours : [blankColour()]
  }
  const form = useForm({
    initialValues: {
      origin: 'COLORIMETER' as ReadingOrigin,
      space: likely,
      colours: { lab: guessed('lab'), srgb: guessed('srgb') },
      dateOrder: '' as DateOrder | '',
      keepFolders: false,
      fixed: { device: '', environment: '' },
      texts: { name: '', note: '', key: '', subject: guessSubject(preview) ?? '', ...guessDetails(preview) },
    },
  })
  const { origin, space, colours, dateOrder, keepFolders, fixed, texts } = form.values
  const { melanin, erythema, ...named } = nullIfBlank(texts)
  const given = {
    ...named,
    origin,
    keepFolders,
    [space]: colours[space],
    melanin: melanin ? [melanin] : null,
    erythema: erythema ? [erythema] : null,
    dateOrder: dateOrder || null,
    fixed: nullIfBlank({
      device: texts.device ? '' : fixed.device,
      environment: texts.environment ? '' : fixed.environment,
    }),
  }
  const column = (name: keyof typeof texts, label: string): ReactNode => (
    <ColumnSelect
      key={name}
      label={`${label} column`}
      none="None"
      columns={columns}
      required={name === 'subject' && !texts.key}
      {...form.getInputProps(`texts.${name}`)}
    />
  )
  return (
    <MappingForm onSubmit={() => onReady((target) => request(mutation, { ...target, ...given }))}>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        <NativeSelect label="Measured from" data={ORIGINS} {...form.getInputProps('origin')} />
        {column('subject', 'Subject')}
        {column('key', 'Image key')}
        <TextInput
          label="Name of the reading set"
          placeholder={origin.toLowerCase()}
          maxLength={200}
          {...form.getInputProps('texts.name')}
        />
        <NativeSelect
          label="Colour as"
          data={Object.entries(SPACES).map(([value, { label }]) => ({ value, label }))}
          {...form.getInputProps('space')}
        />
      </SimpleGrid>
      <Stack gap="xs">
        {colours[space].map((_, repeat) => (
          <SimpleGrid key={repeat} cols={3}>
            {SPACES[space].axes.map((axis, at) => (
              <ColumnSelect
                key={axis}
                label={`${axis} of repeat ${repeat + 1}`}
                none="Choose…"
                required
                columns={columns}
                {...form.getInputProps(`colours.${space}.${repeat}.${at}`)}
              />
            ))}
          </SimpleGrid>
        ))}
        <Group gap="xs">
          <Button {...quiet} onClick={() => form.insertListItem(`colours.${space}`, blankColour())}>
            Add a repeat in the same row
          </Button>
          {colours[space].length > 1 && (
            <Button {...quiet} onClick={() => form.removeListItem(`colours.${space}`, colours[space].length - 1)}>
              Remove the last repeat
            </Button>
          )}
        </Group>
      </Stack>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        {Object.entries(DETAILS).map(([name, label]) => column(name as Detail, label))}
        {!texts.device && (
          <TextInput label="Device of every reading" maxLength={200} {...form.getInputProps('fixed.device')} />
        )}
        {!texts.environment && (
          <TextInput
            label="Environment of every reading"
            maxLength={200}
            {...form.getInputProps('fixed.environment')}
          />
        )}
        {texts.time && (
          <NativeSelect label="Order of day and month" data={DATE_ORDERS} {...form.getInputProps('dateOrder')} />
        )}
      </SimpleGrid>
      <TextInput {...NOTE} {...form.getInputProps('texts.note')} />
      {texts.key && <KeepFolders {...form.getInputProps('keepFolders', { type: 'checkbox' })} />}
    </MappingForm>
  )
}

/** For a colorimeter's `.cmf` files, whose columns are known. */
export function SaveFilesForm({ onReady }: ImportFormProps): ReactNode {
  const form = useForm({
    initialValues: { subjectPattern: '([^ /]+)\\.(?i:cmf)$', name: '', device: '', environment: '', note: '' },
  })
  const { device, environment, ...rest } = nullIfBlank(form.values)
  const given = { ...rest, origin: 'COLORIMETER' as const, fixed: { device, environment } }
  return (
    <MappingForm onSubmit={() => onReady((target) => request(mutation, { ...target, ...given }))}>
      <TextInput
        label="Subject pattern"
        description="A regular expression that finds the subject in a file’s name. As it stands, it takes the last word."
        required
        {...form.getInputProps('subjectPattern')}
      />
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <TextInput
          label="Name of the reading set"
          placeholder="colorimeter"
          maxLength={200}
          {...form.getInputProps('name')}
        />
        <TextInput label="Device" maxLength={200} {...form.getInputProps('device')} />
        <TextInput label="Environment" maxLength={200} {...form.getInputProps('environment')} />
      </SimpleGrid>
      <TextInput {...NOTE} {...form.getInputProps('note')} />
    </MappingForm>
  )
}

export const readings: TableKind = {
  title: 'Readings',
  description: 'Measured skin colours, as L*a*b* or sRGB.',
  suits: (preview) => guessColours(preview, 'lab').length + guessColours(preview, 'srgb').length > 0,
  Form,
}
