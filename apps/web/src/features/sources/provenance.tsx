import { SimpleGrid, Text, Textarea, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Method, ProvenanceInput, SourceSummaryFragment } from '../../generated/graphql.ts'
import { date } from '../../ui/format.ts'

export const methodNames: Record<Method, string> = {
  SELF_REPORT: 'Self-report',
  IN_PERSON: 'Assessed in person',
  IMAGE_EXPERT: 'Judged from images by experts',
  IMAGE_CROWD: 'Judged from images by a crowd',
  ALGORITHM: 'Computed by an algorithm',
  INSTRUMENT: 'Measured by an instrument',
}

const provenanceQuestions = [
  { field: 'labelledBy', label: 'Labelled by', example: 'A team, a company or a device' },
  { field: 'labelledOn', label: 'Labelled when', example: 'A date or a period' },
  { field: 'raters', label: 'Raters per image', example: 'A number or a range' },
  { field: 'disputes', label: 'Disputes settled by', example: 'Majority, discussion, a third rater' },
] as const

/** A panel's ratings answer the other questions. */
export const panelQuestions: (keyof ProvenanceInput)[] = ['labelledBy', 'labelledOn']

type Provenance = SourceSummaryFragment['provenance']

const questions = (only?: (keyof ProvenanceInput)[]): (typeof provenanceQuestions)[number][] =>
  provenanceQuestions.filter(({ field }) => only?.includes(field) ?? true)

const notRecorded = (
  <Text span inherit c="dimmed" fs="italic">
    not recorded
  </Text>
)

/** A question that has no answer says so. Anything else that is blank is left out. */
export function provenanceFacts(
  provenance: Pick<Provenance, 'method' | 'recordedAt' | 'recordedBy'> & Partial<Provenance>,
  only?: (keyof ProvenanceInput)[],
): [string, ReactNode][] {
  const facts: [string, ReactNode][] = [
    ['Method', methodNames[provenance.method]],
    ...questions(only).map(({ field, label }): [string, ReactNode] => [label, provenance[field] || notRecorded]),
    ['Derived from', provenance.derivedFrom?.join(', ')],
    ['Derived as', provenance.derivation],
    ['Note', provenance.note],
    ['File', provenance.fileName],
    ['Recorded', `${date(provenance.recordedAt)} by ${provenance.recordedBy}`],
  ]
  return facts.filter(([, value]) => value)
}

interface Props {
  value: ProvenanceInput
  onChange: (value: ProvenanceInput) => void
  /** The questions to ask, if not all. */
  only?: (keyof ProvenanceInput)[]
}

export function ProvenanceFields({ value, onChange, only }: Props): ReactNode {
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {questions(only).map(({ field, label, example }) => (
          <TextInput
            key={field}
            label={label}
            placeholder={example}
            value={value[field] ?? ''}
            onChange={(event) => onChange({ ...value, [field]: event.currentTarget.value })}
          />
        ))}
      </SimpleGrid>
      <Textarea
        label="Note"
        rows={2}
        value={value.note ?? ''}
        onChange={(event) => onChange({ ...value, note: event.currentTarget.value })}
      />
    </>
  )
}
