import { Checkbox, Group, NativeSelect, Paper, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { including } from '../../../ui/options.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { imageAttributes, sourceId } from '../../datasets/fields.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { filterText } from '../../filters/filter.ts'
import type { IrisSource } from '../iris-sources.ts'
import { FACTORS, NO_SOURCE, type Question } from './study.ts'

interface Props {
  catalogue: Catalogue
  sources: IrisSource[]
  question: Question
}

export function Controls({ catalogue, sources, question: { variables } }: Props): ReactNode {
  const attributes = imageAttributes(catalogue.attributes)
  const colours = variables.source ? sourceId({ name: variables.source }) : NO_SOURCE
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 1, xs: 2, md: 3, lg: 5 }} verticalSpacing="xs">
          <NativeSelect
            label="Eye colours"
            description="A label source"
            data={including(
              [
                { value: NO_SOURCE, label: 'None' },
                ...sources.map((source) => ({ value: sourceId(source), label: source.name })),
              ],
              colours,
            )}
            value={colours}
            onChange={({ target }) => changeUrl({ colours: target.value })}
          />
          {Object.values(FACTORS).map(({ title, parameter, usual, otherwise }) => {
            const [standing] = usual.flatMap((wanted) => attributes.filter((name) => name.toLowerCase() === wanted))
            const others = attributes.filter((name) => name !== standing).map((value) => ({ value, label: value }))
            const value = variables[parameter] ?? ''
            return (
              <NativeSelect
                key={parameter}
                label={title}
                description="An image attribute"
                data={including([{ value: '', label: standing ?? otherwise }, ...others], value)}
                value={value}
                onChange={({ target }) => changeUrl({ [parameter]: target.value })}
              />
            )
          })}
        </SimpleGrid>
        <Group gap="8px 24px">
          <Checkbox
            label="Correct for the light by the sclera"
            checked={variables.sclera}
            onChange={({ target }) => changeUrl({ sclera: target.checked ? 'yes' : null })}
          />
          <Checkbox
            label="Only drawn regions"
            checked={variables.drawnOnly}
            onChange={({ target }) => changeUrl({ drawn: target.checked ? 'yes' : null })}
          />
        </Group>
        <FilterEditor
          catalogue={catalogue}
          value={variables.where ?? undefined}
          onChange={(filter) => changeUrl({ where: filterText(filter) })}
        />
      </Stack>
    </Paper>
  )
}
