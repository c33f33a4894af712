import { Checkbox, SimpleGrid, Stack, TextInput, type TextInputProps } from '@mantine/core'
import type { ReactNode } from 'react'
import { Card } from '../../../ui/page.tsx'
import { ChoiceOrText } from './choice-or-text.tsx'
import { faultsOf, NO_MERGE, NUMBERS, type Draft, type NumberName } from './draft.ts'
import { twoColumns } from './images-fields.tsx'

export interface DraftProps {
  draft: Draft
  change: (changes: Partial<Draft>) => void
}

function NumberField({ name, draft, change }: DraftProps & { name: NumberName }): ReactNode {
  return (
    <TextInput
      label={NUMBERS[name].label}
      description={NUMBERS[name].note}
      inputMode="numeric"
      error={faultsOf(draft)[name]}
      value={draft[name]}
      onChange={({ target }) => change({ [name]: target.value })}
    />
  )
}

export function SizesCard(props: DraftProps): ReactNode {
  const { draft, change } = props
  return (
    <Card level={2} title="Arms and sizes" description="All arms have one size, and every set is half malignant.">
      <SimpleGrid {...twoColumns}>
        {(['trainSize', 'testSize', 'seeds', 'firstSeed'] as const).map((name) => (
          <NumberField key={name} name={name} {...props} />
        ))}
        <ChoiceOrText
          label="Merged arms"
          description="Each pools groups, as if their labels were not known"
          options={[
            { value: '', label: 'The first two of three or more groups' },
            { value: 'all', label: 'All groups in one' },
            { value: NO_MERGE, label: 'None' },
          ]}
          other={{
            label: 'Coarser groupings',
            placeholder: '1-4,5-6; all',
            description: 'Names or ranges, with semicolons between groupings',
          }}
          value={draft.merged}
          onChange={(merged) => change({ merged })}
        />
      </SimpleGrid>
    </Card>
  )
}

export function TrainingCard(props: DraftProps): ReactNode {
  const { draft, change } = props
  const faults = faultsOf(draft)
  const text = (name: 'model' | 'weights' | 'batchSizes' | 'learningRates'): TextInputProps => ({
    value: draft[name],
    onChange: ({ target }) => change({ [name]: target.value }),
  })
  return (
    <Card level={2} title="Training" description="The paper’s settings need a GPU.">
      <Stack gap="xs">
        <Checkbox
          label="Fast mode"
          description="Only a linear head learns, so a CPU will do, best with a small model such as resnet18.a1_in1k"
          checked={draft.fast}
          onChange={({ target }) => change({ fast: target.checked })}
        />
        <Checkbox
          label="Start from pretrained weights"
          checked={draft.pretrained}
          onChange={({ target }) => change({ pretrained: target.checked })}
        />
      </Stack>
      <SimpleGrid {...twoColumns}>
        <TextInput label="Model" description="Any name of timm" required withAsterisk={false} {...text('model')} />
        <TextInput
          label="Weights"
          description="A file in the server’s folder of weights"
          placeholder="Those of timm"
          disabled={!draft.pretrained}
          {...text('weights')}
        />
        <TextInput
          label="Batch sizes"
          description="Each is tried with each learning rate"
          error={faults.batchSizes}
          {...text('batchSizes')}
        />
        <TextInput
          label="Learning rates"
          description="Adam’s"
          error={faults.learningRates}
          {...text('learningRates')}
        />
        <NumberField name="epochs" {...props} />
        <NumberField name="imageSize" {...props} />
      </SimpleGrid>
    </Card>
  )
}
