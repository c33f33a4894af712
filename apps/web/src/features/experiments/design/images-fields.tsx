import { NativeSelect, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { including } from '../../../ui/options.ts'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { ValuePicker } from '../../filters/value-picker.tsx'
import { groupingOptions } from '../../scales/scale.ts'
import { ChoiceOrText } from './choice-or-text.tsx'
import type { ExperimentImagesInput } from './draft.ts'

export const twoColumns = { cols: { base: 1, xs: 2 }, verticalSpacing: 'sm' }

/** A first guess, from the catalogue alone. */
export const suggestedImages = ({ sources, attributes }: Catalogue): ExperimentImagesInput => ({
  source: (sources.find(({ scale }) => scale.ordered) ?? sources[0])?.name ?? '',
  target: attributes.find(({ name }) => /diagnos|malignan|three_partition/i.test(name))?.name ?? '',
  positive: [],
})

interface Props {
  catalogue: Catalogue
  images: ExperimentImagesInput
  onChange: (changes: Partial<ExperimentImagesInput>) => void
}

/** What one dataset gives to an experiment. */
export function ImagesFields({ catalogue, images, onChange }: Props): ReactNode {
  const { source, grouping, target, positive, negative = [], together, where } = images
  const scaleOf = (name: string): Catalogue['sources'][number]['scale'] | undefined =>
    catalogue.sources.find((one) => one.name === name)?.scale
  const scale = scaleOf(source)
  const usualGroups = scale?.defaultGrouping.buckets.map(({ name }) => name).join(', ')
  const attributes = [...new Set(catalogue.attributes.map(({ name }) => name))].map((value) => ({
    value,
    label: value,
  }))
  // Where images and subjects have an attribute of one name, the API takes the images'.
  const named = catalogue.attributes.filter(({ name }) => name === target)
  const diagnosis = named.find(({ of }) => of === 'IMAGE') ?? named[0]
  const without = (values: string[], others: string[]): string[] => values.filter((value) => !others.includes(value))
  return (
    <>
      <SimpleGrid {...twoColumns}>
        <NativeSelect
          label="Label source"
          description="It gives each image its group"
          data={including(
            catalogue.sources.map(({ name }) => ({ value: name, label: name })),
            source,
          )}
          value={source}
          onChange={({ target: { value } }) =>
            onChange({ source: value, grouping: scaleOf(value)?.name === scale?.name ? grouping : null })
          }
        />
        <Stack gap="xs">
          <ChoiceOrText
            key={scale?.name}
            label="Grouping"
            options={scale ? [{ value: '', label: `Default: ${usualGroups}` }, ...groupingOptions(scale)] : []}
            other={{ label: 'Ranges', placeholder: '1-2,3-6', description: 'Of an ordered scale, with commas between' }}
            value={grouping ?? ''}
            onChange={(grouping) => onChange({ grouping: grouping || null })}
          />
        </Stack>
        <NativeSelect
          label="Diagnosis"
          description="The attribute that holds it"
          data={including([{ value: '', label: 'Choose…' }, ...attributes], target)}
          value={target}
          onChange={(event) => onChange({ target: event.target.value, positive: [], negative: [] })}
        />
        <NativeSelect
          label="Keep together"
          description="Images that share this, such as a lesion, never cross a split"
          data={including([{ value: '', label: 'Only each subject’s images' }, ...attributes], together ?? '')}
          value={together ?? ''}
          onChange={(event) => onChange({ together: event.target.value || null })}
        />
      </SimpleGrid>
      {diagnosis && (
        <SimpleGrid key={target} {...twoColumns}>
          <Stack gap="xs">
            <ValuePicker
              label="Malignant"
              attribute={diagnosis}
              value={positive}
              onChange={(positive) => onChange({ positive, negative: without(negative, positive) })}
            />
          </Stack>
          <Stack gap="xs">
            <ValuePicker
              label="Benign"
              description="With none ticked, all the others are. Otherwise the others are left out"
              attribute={diagnosis}
              value={negative}
              onChange={(negative) => onChange({ negative, positive: without(positive, negative) })}
            />
          </Stack>
        </SimpleGrid>
      )}
      <FilterEditor catalogue={catalogue} value={where ?? undefined} onChange={(where) => onChange({ where })} />
    </>
  )
}
