import { Checkbox, Input, NativeSelect, SimpleGrid, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { request } from '../../../api/request.ts'
import { uploadFiles } from '../../../api/upload.ts'
import type { ScoreDirection } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import type { TableFormProps, TableKind } from '../import-kind.ts'
import { ColumnSelect, KeepFolders, MappingForm } from '../mapping-fields.tsx'
import { guessScoreColumns, guessScoreFormat, type ScoreColumns } from '../score-guesses.ts'

const mutation = graphql(`
  mutation ImportScores(
    $dataset: String!
    $upload: ID!
    $table: TableOptions
    $dryRun: Boolean!
    $replace: Boolean!
    $name: String!
    $direction: ScoreDirection!
    $format: ScoreFormat!
    $probe: String
    $reference: String
    $score: String
    $mated: String
    $probeSubject: String
    $referenceSubject: String
    $nonMated: ID
    $instance: [String!]
    $dropRepeats: Boolean! = false
    $keepFolders: Boolean! = false
    $algorithm: String
    $note: String
  ) {
    job: importScores(
      dataset: $dataset
      upload: $upload
      table: $table
      dryRun: $dryRun
      replace: $replace
      name: $name
      direction: $direction
      format: $format
      probe: $probe
      reference: $reference
      score: $score
      mated: $mated
      probeSubject: $probeSubject
      referenceSubject: $referenceSubject
      nonMated: $nonMated
      instance: $instance
      dropRepeats: $dropRepeats
      keepFolders: $keepFolders
      algorithm: $algorithm
      note: $note
    ) {
      id
    }
  }
`)

const FORMATS = [
  { value: 'PAIRS', label: 'A table of pairs' },
  { value: 'BOB', label: 'bob’s 4 or 5 columns, or its CSV' },
  { value: 'LISTS', label: 'A list of mated scores' },
]
// Never guessed: the wrong one would pass every check but a warning.
const DIRECTIONS = [
  { value: '', label: 'Choose…' },
  { value: 'SIMILARITY', label: 'Similarities: higher is more alike' },
  { value: 'DISTANCE', label: 'Distances: lower is more alike' },
]
const COLUMNS: Record<keyof ScoreColumns, { label: string; none: string; required?: boolean }> = {
  probe: { label: 'Probe column', none: 'None' },
  reference: { label: 'Reference column', none: 'None' },
  score: { label: 'Score column', none: 'Choose…', required: true },
  mated: { label: 'Mated column', none: 'None: the same subject is mated' },
  probeSubject: { label: 'Probe’s subject column', none: 'None: as in the dataset' },
  referenceSubject: { label: 'Reference’s subject column', none: 'None: as in the dataset' },
}

function Form({ preview, onReady }: TableFormProps): ReactNode {
  const form = useForm({
    initialValues: {
      name: preview.fileName.replace(/(\.\w+)?(\.gz)?$/, ''),
      algorithm: '',
      direction: '',
      format: guessScoreFormat(preview) ?? 'PAIRS',
      columns: guessScoreColumns(preview),
      instance: '',
      note: '',
      dropRepeats: false,
      keepFolders: false,
    },
  })
  const nonMated = useMutation({
    mutationFn: (file: File) => uploadFiles([{ path: file.name, file }], new AbortController().signal, () => {}),
  })
  const { name, algorithm, direction, format, columns, instance, note, dropRepeats, keepFolders } = form.values
  const named = format === 'BOB' || (format === 'PAIRS' && columns.probe !== '')
  const bySubject = format === 'BOB' || (format === 'PAIRS' && columns.mated === '')
  const given = {
    name,
    format,
    note,
    algorithm: algorithm.trim() || null,
    direction: direction as ScoreDirection,
    ...(format === 'PAIRS' && Object.fromEntries(Object.entries(columns).filter(([, column]) => column))),
    ...(format === 'LISTS' && { nonMated: nonMated.data }),
    ...(bySubject && { instance: instance.split(',').filter((attribute) => attribute.trim()) }),
    ...(named && { dropRepeats, keepFolders }),
  }
  return (
    <MappingForm
      disabled={format === 'LISTS' && !nonMated.data}
      onSubmit={() => onReady((target) => request(mutation, { ...target, ...given }))}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Name of the score set" required maxLength={200} {...form.getInputProps('name')} />
        <TextInput label="Algorithm" maxLength={200} {...form.getInputProps('algorithm')} />
        <NativeSelect label="Layout" data={FORMATS} {...form.getInputProps('format')} />
        <NativeSelect label="The scores are" required data={DIRECTIONS} {...form.getInputProps('direction')} />
        {format === 'PAIRS' &&
          Object.entries(COLUMNS).map(([role, props]) => (
            <ColumnSelect key={role} columns={preview.columns} {...props} {...form.getInputProps(`columns.${role}`)} />
          ))}
      </SimpleGrid>
      {/* Hidden, not removed, so that it still shows the file that was sent. */}
      <Input.Wrapper
        hidden={format !== 'LISTS'}
        label="List of non-mated scores"
        description={nonMated.isPending ? 'Uploading…' : 'One score on each line, as in the mated list.'}
        error={nonMated.error?.message}
      >
        <Input
          type="file"
          multiline
          styles={{ input: { paddingBlock: 6 } }}
          onChange={({ currentTarget: { files } }) => (files?.[0] ? nonMated.mutate(files[0]) : nonMated.reset())}
        />
      </Input.Wrapper>
      {bySubject && (
        <TextInput
          label="A mated pair also shares"
          description="Attributes of the dataset’s images, with commas between them, such as: hand, finger."
          {...form.getInputProps('instance')}
        />
      )}
      <TextInput label="Note" description="What a paper should say of the scores." {...form.getInputProps('note')} />
      {named && (
        <>
          <Checkbox
            label="Drop repeats"
            description="Keeps only the first comparison of each pair, in either order."
            {...form.getInputProps('dropRepeats', { type: 'checkbox' })}
          />
          <KeepFolders {...form.getInputProps('keepFolders', { type: 'checkbox' })} />
        </>
      )}
    </MappingForm>
  )
}

export const scores: TableKind = {
  title: 'Scores',
  description: 'A biometric matcher’s scores for pairs of samples.',
  suits: (preview) => guessScoreFormat(preview) !== undefined,
  Form,
}
