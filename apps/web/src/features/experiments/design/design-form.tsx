import { Radio, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { Card } from '../../../ui/page.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { useDataset } from '../../shell/dataset.ts'
import { experimentPath } from '../experiment.ts'
import { NoTrainer } from '../../trainer/no-trainer.tsx'
import type { Trainer } from '../../trainer/trainer.ts'
import { designInput, faultsOf, freeName, trainingInput, type Draft } from './draft.ts'
import { ImagesFields } from './images-fields.tsx'
import { OtherDatasets } from './other-datasets.tsx'
import { PlanCheck } from './plan-check.tsx'
import { usePlan } from './plan.ts'
import { SizesCard, TrainingCard } from './setting-cards.tsx'

const startMutation = graphql(`
  mutation StartExperiment(
    $dataset: String!
    $name: String!
    $design: ExperimentDesignInput!
    $training: TrainingSettingsInput!
    $elsewhere: Boolean!
  ) {
    startExperiment(dataset: $dataset, name: $name, design: $design, training: $training, elsewhere: $elsewhere) {
      name
    }
  }
`)

interface Props {
  catalogue: Catalogue
  trainer: Trainer
  initial: Draft
  /** The names of the dataset's experiments. */
  taken: string[]
}

export function DesignForm({ catalogue, trainer, initial, taken }: Props): ReactNode {
  const { slug } = useDataset()
  const router = useRouter()
  const [draft, setDraft] = useState(initial)
  const [typedName, setName] = useState('')
  const [elsewhere, setElsewhere] = useState(!trainer.available)
  const change = (changes: Partial<Draft>): void => setDraft((draft) => ({ ...draft, ...changes }))
  const plan = usePlan(draft, !elsewhere)
  const start = useApiMutation(startMutation, {
    onSuccess: ({ startExperiment }) => router.push(experimentPath(slug, startExperiment.name)),
  })
  const usualName = freeName(draft.images.source, taken)
  const name = typedName.trim() || usualName
  const fits = !plan.error && !plan.isPlaceholderData && plan.data?.problem === null
  return (
    <Form
      submit={elsewhere ? 'Draw the splits' : 'Start training'}
      status={{ error: start.error, isPending: start.isPending || start.isSuccess }}
      disabled={!fits || Object.keys(faultsOf(draft)).length > 0}
      onSubmit={() =>
        start.mutate({ dataset: slug, name, design: designInput(draft), training: trainingInput(draft), elsewhere })
      }
    >
      <section aria-label={`Images of ${slug}`}>
        <Card level={2} title={`Images of ${slug}`}>
          <ImagesFields
            catalogue={catalogue}
            images={draft.images}
            onChange={(changes) => change({ images: { ...draft.images, ...changes } })}
          />
        </Card>
      </section>
      <OtherDatasets first={draft.images} others={draft.others} onChange={(others) => change({ others })} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <SizesCard {...{ draft, change }} />
        <Card level={2} title="Check" description="Nothing is trained unless every group has enough images.">
          <PlanCheck query={plan} {...{ draft, change }} />
        </Card>
        <TrainingCard {...{ draft, change }} />
        <Card level={2} title="Start">
          <TextInput
            label="Name"
            description={
              taken.includes(name)
                ? 'This name is in use. With the same settings that experiment goes on. With others it is replaced, unless it has a finished run'
                : 'It begins the name of each run’s prediction set'
            }
            placeholder={usualName}
            maxLength={80}
            value={typedName}
            onChange={({ target }) => setName(target.value)}
          />
          <Radio.Group
            label="Where to train"
            value={elsewhere ? 'elsewhere' : 'here'}
            onChange={(value) => setElsewhere(value === 'elsewhere')}
          >
            <Stack gap="xs" mt={6}>
              <Radio value="here" label="On this server" disabled={!trainer.available} />
              <Radio value="elsewhere" label="Elsewhere, from an exported manifest" />
            </Stack>
          </Radio.Group>
          <NoTrainer>You can still draw the splits, and export them.</NoTrainer>
        </Card>
      </SimpleGrid>
    </Form>
  )
}
