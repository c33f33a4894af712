import { Checkbox, MultiSelect, NativeSelect, SimpleGrid, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { ColourCorrection, ColourRule, ItaScheme, Unit } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { counted } from '../../../ui/format.ts'
import { LinkButton } from '../../../ui/link-button.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { JobFailure } from '../../jobs/job-failure.tsx'
import { isActive, useJob } from '../../jobs/use-job.ts'
import { Cautions } from '../../results/cautions.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import type { ReadingSet } from './reading-set.ts'

const mutation = graphql(`
  mutation LabelFromReadings(
    $dataset: String!
    $colours: ColourChoice!
    $source: String!
    $rule: ColourRule!
    $per: Unit
    $replace: Boolean!
  ) {
    job: labelFromReadings(
      dataset: $dataset
      colours: $colours
      source: $source
      rule: $rule
      per: $per
      replace: $replace
    ) {
      id
    }
  }
`)

const RULES: Record<ItaScheme | 'monk' | 'bins', string> = {
  DEL_BINO: 'ITA: Del Bino’s classes',
  KINYANJUI: 'ITA: Kinyanjui’s six types',
  GROH: 'ITA: Groh’s six types',
  monk: 'The nearest Monk swatch',
  bins: 'Bins of L*',
}
const CORRECTIONS: Record<ColourCorrection, string> = {
  NONE: 'None',
  DEVICE: 'By device',
  BACKGROUND: 'By grey background',
  BACKGROUND_DIFFERENCE: 'By grey background, subtracted',
}
const UNITS: Record<Unit, string> = { IMAGE: 'Each image', SUBJECT: 'Each subject' }
const options = (labels: Record<string, string>): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }))

const edgesIn = (text: string): number[] =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number)

function ruleOf(rule: keyof typeof RULES, edges: string): ColourRule {
  if (rule === 'bins') return { lightnessBins: edgesIn(edges) }
  return rule === 'monk' ? { monk: true } : { itaScheme: rule }
}

export function SourceForm({ set, sites: chosen }: { set: ReadingSet; sites: string[] }): ReactNode {
  const dataset = useDataset().slug
  const form = useForm({
    initialValues: {
      source: `${set.name.replaceAll('/', '-')}-labels`,
      rule: 'DEL_BINO' as keyof typeof RULES,
      edges: '30 40 50 60 70',
      sites: chosen,
      correction: 'NONE' as ColourCorrection,
      per: (set.imageCount > 0 ? 'IMAGE' : 'SUBJECT') as Unit,
      replace: false,
    },
    validate: {
      edges: (text, { rule }) =>
        rule === 'bins' && edgesIn(text).some(Number.isNaN) ? 'Write numbers, such as 30 40 50.' : null,
    },
  })
  const start = useApiMutation(mutation)
  const { data: job, error } = useJob(start.data?.job.id)
  const summary = job?.state === 'SUCCEEDED' ? job.importSummary : undefined
  const made = start.variables?.source.trim() ?? ''
  return (
    <Form
      submit="Make the source"
      status={{ error: start.error ?? error, isPending: start.isPending || (job !== undefined && isActive(job)) }}
      beside={
        summary && (
          <LinkButton variant="default" href={datasetPath(dataset, 'compare', { a: made })}>
            Compare it
          </LinkButton>
        )
      }
      onSubmit={form.onSubmit(({ rule, edges, sites, correction, ...rest }) =>
        start.mutate({
          dataset,
          ...rest,
          rule: ruleOf(rule, edges),
          colours: { readings: set.name, sites: sites.length > 0 ? sites : null, correction },
        }),
      )}
    >
      <TextInput label="Name of the source" required data-autofocus maxLength={200} {...form.getInputProps('source')} />
      <NativeSelect label="Categories" data={options(RULES)} {...form.getInputProps('rule')} />
      {form.values.rule === 'bins' && (
        <TextInput
          label="Edges"
          description="Of L*, with decimal points. A value on an edge goes to the darker bin."
          required
          {...form.getInputProps('edges')}
        />
      )}
      {set.sites.length > 0 && (
        <MultiSelect
          label="Sites"
          placeholder={form.values.sites.length === 0 ? 'All' : undefined}
          data={set.sites}
          {...form.getInputProps('sites')}
        />
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {set.origin === 'IMAGE' && (
          <NativeSelect label="Correction" data={options(CORRECTIONS)} {...form.getInputProps('correction')} />
        )}
        {set.imageCount > 0 && set.subjectCount > 0 && (
          <NativeSelect label="A label for" data={options(UNITS)} {...form.getInputProps('per')} />
        )}
      </SimpleGrid>
      <Checkbox
        label="Revise the source, if these readings made it before"
        {...form.getInputProps('replace', { type: 'checkbox' })}
      />
      {job?.error && <JobFailure error={job.error} />}
      {summary && (
        <>
          <Notice tone="success">
            {summary.changed
              ? `Stored ${counted(summary.valuesAdded + summary.valuesReplaced, 'label')} in ${made}.`
              : `${made} has these labels already.`}
          </Notice>
          <Cautions cautions={summary.warnings.map((message) => ({ message }))} />
        </>
      )}
    </Form>
  )
}
