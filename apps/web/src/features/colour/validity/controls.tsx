import { NativeSelect, Paper, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ColourChoice } from '../../../generated/graphql.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { UrlInput } from '../../audit/url-input.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { fieldOptions, findField } from '../../datasets/fields.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { filterText } from '../../filters/filter.ts'
import { suggestedBins } from '../../results/breakdown-choice.tsx'
import { parseBins } from '../../results/breakdown.ts'
import { ChoiceFields, fieldGrid } from '../choice-fields.tsx'
import type { Question, ReadingSet } from './question.ts'

const MOST_MEASURES = 12

interface Props {
  catalogue: Catalogue
  sets: ReadingSet[]
  question: Question
}

export function Controls({ catalogue, sets, question: { measures, shared } }: Props): ReactNode {
  const { groups = '' } = useUrlState()
  const chooseMeasure = (at: number, choice?: ColourChoice): void =>
    changeUrl({ measures: JSON.stringify(measures.toSpliced(at, 1, ...(choice ? [choice] : []))) })
  const chooseGroups = (id: string): void =>
    changeUrl({ groups: id, groupBins: suggestedBins(findField(catalogue, id).attribute), between: null })
  return (
    <Paper withBorder p="md">
      <Stack gap="xs">
        <ChoiceFields
          label="Reference"
          optional
          sets={sets}
          choice={shared.reference}
          onChange={(choice) => changeUrl({ truth: JSON.stringify(choice ? [choice] : []) })}
        />
        {[...measures, undefined].slice(0, MOST_MEASURES).map((choice, at) => (
          <ChoiceFields
            key={at}
            label={`Measure ${at + 1}`}
            optional
            sets={sets}
            choice={choice}
            onChange={(choice) => chooseMeasure(at, choice)}
          />
        ))}
        <SimpleGrid {...fieldGrid}>
          <NativeSelect
            label="Groups"
            description="A recorded attribute. Groups are never inferred."
            data={[{ value: '', label: 'None' }, ...fieldOptions({ ...catalogue, sources: [] })]}
            value={groups}
            onChange={(event) => chooseGroups(event.currentTarget.value)}
          />
          {findField(catalogue, groups).attribute?.numeric && (
            <UrlInput
              parameter="groupBins"
              label="Cut into bins at"
              placeholder="20, 40, 60"
              fault={(text) => (parseBins(text) ? undefined : 'Give numbers, with commas between them.')}
            />
          )}
        </SimpleGrid>
        <FilterEditor
          catalogue={catalogue}
          value={shared.where}
          onChange={(filter) => changeUrl({ where: filterText(filter) })}
        />
      </Stack>
    </Paper>
  )
}
