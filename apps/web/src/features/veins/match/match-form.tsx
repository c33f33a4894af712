import { Checkbox, Group, NumberInput, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useState, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { Filter, VeinMatcher } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Figure, Figures } from '../../../ui/figures.tsx'
import { Form } from '../../../ui/form.tsx'
import { count, counted } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Card } from '../../../ui/page.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { imageAttributes } from '../../datasets/fields.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { NoTrainer } from '../../trainer/no-trainer.tsx'
import { useTrainer } from '../../trainer/trainer.ts'
import { MATCHER_TITLES, MATCHERS } from '../matchers.ts'

const planQuery = graphql(`
  query VeinPlan($dataset: String!, $instance: [String!]!, $where: Filter) {
    dataset(slug: $dataset) {
      veinPlan(instance: $instance, where: $where) {
        captures
        subjects
        fingers
        mated
        nonMated
        foldProblem
        warnings
      }
    }
  }
`)
const matchMutation = graphql(`
  mutation MatchVeins(
    $dataset: String!
    $name: String!
    $matchers: [VeinMatcher!]!
    $instance: [String!]!
    $where: Filter
    $epochs: Int
    $seed: Int
    $replace: Boolean!
  ) {
    matchVeins(
      dataset: $dataset
      name: $name
      matchers: $matchers
      instance: $instance
      where: $where
      epochs: $epochs
      seed: $seed
      replace: $replace
    ) {
      id
    }
  }
`)

const KINDS: Record<VeinMatcher, string> = {
  MAXIMUM_CURVATURE: 'The veins’ centre lines',
  PRINCIPAL_CURVATURE: 'The veins in their width',
  SIFT: 'Keypoints',
  LBP: 'Texture',
  LIGHTCNN: 'A network, trained here in two folds',
}
const whole = { required: true, withAsterisk: false, hideControls: true, allowDecimal: false, allowNegative: false }

export function MatchForm({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const { slug } = useDataset()
  const attributes = imageAttributes(catalogue.attributes)
  const trainable = useTrainer().data?.available
  const [where, setWhere] = useState<Filter>()
  const form = useForm({
    initialValues: {
      name: 'veins',
      matchers: MATCHERS.filter((matcher): boolean => matcher !== 'LIGHTCNN'),
      instance: attributes.filter((name) => /^(hand|finger)$/i.test(name)),
      epochs: 60,
      seed: 1,
      replace: false,
    },
  })
  const { name, matchers, epochs, seed, replace } = form.values
  // In one order, whatever that of the ticks, so that the same match is known again.
  const choice = { dataset: slug, instance: attributes.filter((one) => form.values.instance.includes(one)), where }
  const plan = useApiQuery(planQuery, choice, ({ dataset }) => found(dataset).veinPlan, { keepPrevious: true })
  const match = useApiMutation(matchMutation)
  const learns = matchers.includes('LIGHTCNN')
  const foldProblem = learns && plan.data?.foldProblem
  const network = learns && { epochs: Number(epochs), seed: Number(seed) }
  return (
    <Card level={2} title="New match" description="Each matcher makes a score set.">
      <Form
        submit="Match"
        status={match}
        disabled={!plan.data || plan.error !== null || matchers.length === 0 || Boolean(foldProblem)}
        onSubmit={() => match.mutate({ ...choice, name, matchers, replace, ...network })}
      >
        <Checkbox.Group label="Matchers" {...form.getInputProps('matchers')}>
          <Group gap="8px 28px" mt={6} align="flex-start">
            {MATCHERS.map((matcher) => (
              <Checkbox
                key={matcher}
                value={matcher}
                label={MATCHER_TITLES[matcher]}
                description={KINDS[matcher]}
                disabled={matcher === 'LIGHTCNN' && !trainable}
              />
            ))}
          </Group>
        </Checkbox.Group>
        <NoTrainer>Only LightCNN needs one.</NoTrainer>
        <SimpleGrid cols={{ base: 1, xs: 3 }} verticalSpacing="sm">
          <TextInput
            label="Name"
            description={matchers.length > 1 ? 'Each set’s name is this and its matcher’s' : 'Of the score set'}
            required
            withAsterisk={false}
            {...form.getInputProps('name')}
          />
          {learns && (
            <>
              <NumberInput
                label="Epochs"
                description="LightCNN’s, from 1 to 1,000"
                {...{ ...whole, min: 1, max: 1000 }}
                {...form.getInputProps('epochs')}
              />
              <NumberInput
                label="Seed"
                description="Of its folds and its training"
                {...{ ...whole, min: 0, max: 1_000_000_000 }}
                {...form.getInputProps('seed')}
              />
            </>
          )}
        </SimpleGrid>
        <Checkbox.Group
          label="A pair is mated if it has the same subject, and the same"
          {...form.getInputProps('instance')}
        >
          <Group gap="6px 16px" mt={6} mah={160} style={{ overflowY: 'auto' }}>
            {attributes.map((name) => (
              <Checkbox key={name} value={name} label={name} />
            ))}
            {attributes.length === 0 && (
              <Text size="sm" c="dimmed">
                The images have no attribute that tells one person’s fingers apart.
              </Text>
            )}
          </Group>
        </Checkbox.Group>
        <FilterEditor catalogue={catalogue} value={where} onChange={setWhere} />
        <Loaded query={plan} height={100}>
          {({ captures, subjects, fingers, mated, nonMated, warnings }) => (
            <Stack gap="xs">
              <Figures>
                <Figure label="Captures" value={count(captures)} />
                <Figure label="Fingers" value={count(fingers)} note={`of ${counted(subjects, 'subject')}`} />
                <Figure label="Mated pairs" value={count(mated)} note="if every capture is acquired" />
                <Figure label="Non-mated pairs" value={count(nonMated)} note={learns && 'about half for LightCNN'} />
              </Figures>
              <Cautions cautions={warnings.map((message) => ({ message }))} />
              {foldProblem && <Notice tone="error">{foldProblem}</Notice>}
            </Stack>
          )}
        </Loaded>
        <Checkbox
          label="Replace sets of this name that came from other captures or settings"
          {...form.getInputProps('replace', { type: 'checkbox' })}
        />
      </Form>
    </Card>
  )
}
