import { Checkbox, Stack, Text, TextInput } from '@mantine/core'
import { useDebouncedState } from '@mantine/hooks'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { count } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import type { Attribute } from '../datasets/catalogue.ts'
import { attributeId } from '../datasets/fields.ts'
import { useDataset } from '../shell/dataset.ts'

const valuesQuery = graphql(`
  query AttributeValues($dataset: String!, $first: Int!, $contains: String) {
    dataset(slug: $dataset) {
      attributes {
        name
        of
        values(first: $first, contains: $contains) {
          value
          count
        }
      }
    }
  }
`)

const listed = 12

interface Props {
  /** Tells it from another on the same page. */
  label?: string
  description?: string
  attribute: Attribute
  value: string[]
  onChange: (values: string[]) => void
}

export function ValuePicker({ label, description, attribute, value, onChange }: Props): ReactNode {
  const [contains, setContains] = useDebouncedState('', 250)
  const query = useApiQuery(
    valuesQuery,
    { dataset: useDataset().slug, first: listed, contains: contains || null },
    ({ dataset }) =>
      found(dataset).attributes.find((other) => attributeId(other) === attributeId(attribute))?.values ?? [],
    { keepPrevious: true },
  )
  return (
    <>
      {attribute.distinctCount > listed && (
        <TextInput
          type="search"
          label={label ? `Search for ${label.toLowerCase()} values` : 'Search'}
          description={`The most frequent of ${count(attribute.distinctCount)} values are listed.`}
          onChange={(event) => setContains(event.currentTarget.value)}
        />
      )}
      <Loaded query={query}>
        {(values) => (
          <Checkbox.Group label={label ?? 'Values'} description={description} value={value} onChange={onChange}>
            <Stack gap={6} mt={6} mb={description ? 6 : 0}>
              {values.map((entry) => (
                <Checkbox key={entry.value} value={entry.value} label={`${entry.value} (${count(entry.count)})`} />
              ))}
              {value
                .filter((chosen) => !values.some((entry) => entry.value === chosen))
                .map((chosen) => (
                  <Checkbox key={chosen} value={chosen} label={chosen} />
                ))}
              {values.length === 0 && (
                <Text size="sm" c="dimmed">
                  No value matches.
                </Text>
              )}
            </Stack>
          </Checkbox.Group>
        )}
      </Loaded>
    </>
  )
}
