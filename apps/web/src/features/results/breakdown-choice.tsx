import { Group, NativeSelect, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import type { Attribute, Catalogue } from '../datasets/catalogue.ts'
import { fieldOptions, findField } from '../datasets/fields.ts'
import { parseBins } from './breakdown.ts'

const mostUnbinned = 12

/** A few round edges for a number with many values, which would otherwise make a tiny group of each. */
export function suggestedBins(attribute: Attribute | undefined): string | undefined {
  const { min, max, distinctCount = 0 } = attribute ?? {}
  if (min == null || max == null || distinctCount <= mostUnbinned) return undefined
  const rough = (max - min) / 6
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10)
  const first = Math.floor(min / step) + 1
  return Array.from({ length: Math.ceil(max / step) - first }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  ).join(', ')
}

function BinsInput({ bins }: { bins: string }): ReactNode {
  const [text, setText] = useState(bins)
  const valid = parseBins(text) !== null
  const apply = (): void => {
    if (valid && text !== bins) changeUrl({ bins: text })
  }
  return (
    <TextInput
      label="Cut into bins at"
      placeholder="20, 40, 60"
      error={!valid && 'Give numbers, with commas between them.'}
      value={text}
      onChange={(event) => setText(event.currentTarget.value)}
      onBlur={apply}
      onKeyDown={(event) => event.key === 'Enter' && apply()}
    />
  )
}

interface Props {
  catalogue: Catalogue
  /** Choices besides the dataset's attributes and sources. */
  more?: { group: string; items: { value: string; label: string }[] }
  /** The values of those that can be cut into bins. */
  numericValues?: string[]
}

/** Sets the URL's `by` and `bins`. */
export function BreakdownChoice({ catalogue, more, numericValues = [] }: Props): ReactNode {
  const { by = '', bins = '' } = useUrlState()
  const numeric = findField(catalogue, by).attribute?.numeric ?? numericValues.includes(by)
  return (
    <Group align="flex-start">
      <NativeSelect
        label="Break down by"
        w={280}
        data={[{ value: '', label: 'Nothing' }, ...fieldOptions(catalogue), ...(more ? [more] : [])]}
        value={by}
        onChange={(event) =>
          changeUrl({
            by: event.currentTarget.value,
            bins: suggestedBins(findField(catalogue, event.currentTarget.value).attribute),
          })
        }
      />
      {numeric && <BinsInput key={by + bins} bins={bins} />}
    </Group>
  )
}
