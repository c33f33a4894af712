import { Checkbox, Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { counted } from '../../../ui/format.ts'
import { LinkButton } from '../../../ui/link-button.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { JobOutcome } from '../../jobs/job-outcome.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { useIrisSources } from '../iris-sources.ts'
import { modelTitle, type Model } from './model.ts'

const classifyMutation = graphql(`
  mutation ClassifyIrises($dataset: String!, $model: String!, $version: Int!, $source: String!, $replace: Boolean!) {
    classifyIrises(dataset: $dataset, model: $model, version: $version, source: $source, replace: $replace) {
      id
    }
  }
`)
const jobQuery = graphql(`
  query ClassifyIrisesJob($id: ID!) {
    job(id: $id) {
      ...JobStatus
      importSummary {
        rows
        sources
        changed
        warnings
      }
    }
  }
`)

/** The changes to a URL that take away the outcome of classifying. They go with any change of model. */
export const noClassifying = { classifying: null, against: null }

export function ClassifyForm({ model, onStart }: { model: Model; onStart: () => void }): ReactNode {
  const { slug } = useDataset()
  const { name, version, training } = model
  const form = useForm({ initialValues: { source: `${name}-classified`, replace: false } })
  const taken = useIrisSources().data?.some(({ name }) => name === form.values.source.trim())
  const classify = useApiMutation(classifyMutation, {
    onSuccess({ classifyIrises }) {
      onStart()
      const against = training.dataset === slug ? training.source : null
      changeUrl({ classifying: classifyIrises.id, against }, { replace: true })
    },
  })
  return (
    <Form
      submit="Classify"
      status={classify}
      onSubmit={() => classify.mutate({ dataset: slug, model: name, version, ...form.values })}
    >
      <Text size="sm">
        Each image with an iris gets a colour from {modelTitle(model)}, and keeps the shares of its pixels’ votes.
      </Text>
      <TextInput label="Name of the label source" required withAsterisk={false} {...form.getInputProps('source')} />
      {taken && (
        <Checkbox
          label="Replace the labels that it holds"
          description="Needed after an eye was corrected or withdrawn, and for another model or version"
          {...form.getInputProps('replace', { type: 'checkbox' })}
        />
      )}
    </Form>
  )
}

/** `trainedOn` is the source that the model learnt from, if this dataset has it. */
export function ClassifyJob({ id, trainedOn }: { id: string; trainedOn?: string }): ReactNode {
  const { slug } = useDataset()
  return (
    <JobOutcome id={id} operation={jobQuery} cancelled="Cancelled, so no labels were stored.">
      {({ importSummary }) => {
        const source = importSummary?.sources[0]
        if (!importSummary || !source) return null
        const { rows, changed, warnings } = importSummary
        return (
          <>
            <Notice tone="success">
              Classified {counted(rows, 'image')} into the label source {source}.
              {!changed && ' It already held these labels.'}
              <Group gap="xs" mt="xs">
                {trainedOn && (
                  <LinkButton
                    variant="default"
                    size="xs"
                    href={datasetPath(slug, 'compare', { a: trainedOn, b: source })}
                  >
                    Compare with {trainedOn}
                  </LinkButton>
                )}
                <LinkButton variant="default" size="xs" href={datasetPath(slug, 'images')}>
                  See the images
                </LinkButton>
              </Group>
            </Notice>
            <Cautions cautions={warnings.map((message) => ({ message }))} />
          </>
        )
      }}
    </JobOutcome>
  )
}
