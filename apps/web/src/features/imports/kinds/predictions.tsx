import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { request } from '../../../api/request.ts'
import { graphql } from '../../../generated/index.ts'
import { guessKey, guessSubject } from '../guesses.ts'
import type { TableFormProps, TableKind } from '../import-kind.ts'
import { ColumnSelect, KeepFolders, MappingForm } from '../mapping-fields.tsx'
import { guessPredictionColumns } from '../prediction-guesses.ts'
import { useTruthValues } from '../truth-values.tsx'

const mutation = graphql(`
  mutation ImportPredictions(
    $dataset: String!
    $upload: ID!
    $table: TableOptions
    $dryRun: Boolean!
    $replace: Boolean!
    $name: String!
    $key: String!
    $score: String
    $predicted: String
    $truth: String!
    $positive: [String!]
    $negative: [String!]
    $subject: String
    $note: String
    $keepFolders: Boolean!
  ) {
    job: importPredictions(
      dataset: $dataset
      upload: $upload
      table: $table
      dryRun: $dryRun
      replace: $replace
      name: $name
      key: $key
      score: $score
      predicted: $predicted
      truth: $truth
      positive: $positive
      negative: $negative
      subject: $subject
      note: $note
      keepFolders: $keepFolders
    ) {
      id
    }
  }
`)

const outputs = [
  { value: 'score', label: 'A score, higher for a positive' },
  { value: 'predicted', label: 'One of several classes' },
]

function Form({ preview, file, onReady }: TableFormProps): ReactNode {
  const guessed = guessPredictionColumns(preview)
  const form = useForm({
    initialValues: {
      ...guessed,
      output: guessed.predicted && !guessed.score ? 'predicted' : 'score',
      name: preview.fileName.replace(/\.\w+$/, ''),
      key: guessKey(preview),
      subject: guessSubject(preview) ?? '',
      note: '',
      keepFolders: false,
    },
  })
  const { output, score, predicted, subject, ...rest } = form.values
  const scored = output === 'score'
  const { named, picker } = useTruthValues(file, scored ? rest.truth : '')
  const given = { ...rest, subject: subject || null, ...(scored ? { score, ...named } : { predicted }) }
  const choice = { columns: preview.columns, none: 'Choose…', required: true }
  return (
    <MappingForm
      disabled={scored && rest.truth !== '' && !named}
      onSubmit={() => onReady((target) => request(mutation, { ...target, ...given }))}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput label="Name of the prediction set" required maxLength={200} {...form.getInputProps('name')} />
        <ColumnSelect label="Key column" columns={preview.columns} {...form.getInputProps('key')} />
        <NativeSelect label="The model gives" data={outputs} {...form.getInputProps('output')} />
        <ColumnSelect
          label={scored ? 'Score column' : 'Column of predicted classes'}
          {...choice}
          {...form.getInputProps(output)}
        />
        <ColumnSelect
          label="Truth column"
          description={scored ? 'Whether the image is a positive.' : 'The right class.'}
          {...choice}
          {...form.getInputProps('truth')}
        />
        <ColumnSelect
          label="Subject column"
          description="Who is in the image. Intervals resample subjects."
          none="None"
          columns={preview.columns}
          {...form.getInputProps('subject')}
        />
      </SimpleGrid>
      {picker}
      <TextInput label="Note" description="What a paper should say of the model." {...form.getInputProps('note')} />
      <KeepFolders {...form.getInputProps('keepFolders', { type: 'checkbox' })} />
    </MappingForm>
  )
}

export const predictions: TableKind = {
  title: 'Predictions',
  description: 'A model’s scores or classes, to audit.',
  suits(preview) {
    const { truth, score, predicted } = guessPredictionColumns(preview)
    return truth !== '' && (score || predicted) !== ''
  },
  Form,
}
