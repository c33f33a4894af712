import { Checkbox, NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useState, type ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { ColourSpace, Filter, IrisEvaluationMethod } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { optionsOf } from '../../../ui/options.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { useCatalogue } from '../../datasets/catalogue.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { IrisSource } from '../iris-sources.ts'
import { noClassifying } from './classify.tsx'
import { SPACES } from './model.ts'

const trainMutation = graphql(`
  mutation TrainIrisModel(
    $dataset: String!
    $name: String!
    $source: String!
    $space: ColourSpace!
    $evaluation: IrisEvaluationMethod!
    $folds: Int
    $seed: Int!
    $sameRange: Float!
    $sclera: Boolean!
    $drawnOnly: Boolean!
    $where: Filter
  ) {
    trainIrisModel(
      dataset: $dataset
      name: $name
      source: $source
      space: $space
      evaluation: $evaluation
      folds: $folds
      seed: $seed
      sameRange: $sameRange
      sclera: $sclera
      drawnOnly: $drawnOnly
      where: $where
    ) {
      id
    }
  }
`)

const TESTS: Record<IrisEvaluationMethod, string> = {
  CROSS_VALIDATION: 'Cross-validation',
  THREE_TO_ONE: 'Three to one',
}
const number = { required: true, withAsterisk: false, hideControls: true }

interface Props {
  sources: IrisSource[]
  /** Of the model on show. */
  name?: string
  onStart: () => void
}

export function TrainForm({ sources, name = 'eye-colour', onStart }: Props): ReactNode {
  const { slug } = useDataset()
  const catalogue = useCatalogue()
  const [where, setWhere] = useState<Filter>()
  const form = useForm({
    initialValues: {
      name,
      source: sources[0]?.name ?? '',
      space: 'RGB' as ColourSpace,
      evaluation: 'CROSS_VALIDATION' as IrisEvaluationMethod,
      folds: 5,
      seed: 0,
      sameRange: 5,
      sclera: false,
      drawnOnly: false,
    },
  })
  const train = useApiMutation(trainMutation, {
    onSuccess({ trainIrisModel }) {
      onStart()
      changeUrl({ training: trainIrisModel.id, ...noClassifying }, { replace: true })
    },
  })
  const { folds, seed, sameRange, ...choices } = form.values
  const folded = choices.evaluation === 'CROSS_VALIDATION'
  const numbers = { folds: folded ? Number(folds) : undefined, seed: Number(seed), sameRange: sameRange / 100 }
  return (
    <Form submit="Train" status={train} onSubmit={() => train.mutate({ dataset: slug, where, ...choices, ...numbers })}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <TextInput
          label="Name"
          description="A name in use gets its next version"
          required
          withAsterisk={false}
          {...form.getInputProps('name')}
        />
        <NativeSelect
          label="Labels"
          description="A source of eye colours"
          data={sources.map(({ name }) => name)}
          {...form.getInputProps('source')}
        />
        <NativeSelect
          label="Colour space"
          description="Of the stored model. All four are tested"
          data={SPACES}
          {...form.getInputProps('space')}
        />
        <NativeSelect
          label="Test"
          description="Always on subjects it has not seen"
          data={optionsOf(TESTS)}
          {...form.getInputProps('evaluation')}
        />
        <NumberInput
          label="Folds"
          description="From 2 to 10"
          {...number}
          min={2}
          max={10}
          allowDecimal={false}
          disabled={!folded}
          {...form.getInputProps('folds')}
        />
        <NumberInput
          label="Seed"
          description="The same seed gives the same split"
          {...number}
          min={0}
          max={2 ** 31 - 1}
          allowDecimal={false}
          {...form.getInputProps('seed')}
        />
      </SimpleGrid>
      <NumberInput
        label="Same range, points"
        description="Where black leads with under half the votes and brown or green is second, the eye is green if the shares of those two differ by no more than this"
        {...number}
        min={0}
        max={100}
        {...form.getInputProps('sameRange')}
      />
      <Checkbox
        label="Correct for the light by the sclera"
        description="The model then does so whenever it classifies"
        {...form.getInputProps('sclera', { type: 'checkbox' })}
      />
      <Checkbox
        label="Learn only from drawn regions"
        description="All eyes are still tested"
        {...form.getInputProps('drawnOnly', { type: 'checkbox' })}
      />
      <Loaded query={catalogue} height={32}>
        {(catalogue) => <FilterEditor catalogue={catalogue} value={where} onChange={setWhere} />}
      </Loaded>
    </Form>
  )
}
