import { Group, Paper, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { Notice } from '../../../ui/notice.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { factorFaults, readFactor, type Factor } from '../../audit/factors.ts'
import { readSetting, settingFault } from '../../audit/settings.ts'
import { SettingInput } from '../../audit/url-input.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { attributeId } from '../../datasets/fields.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { filterText, parseFilter } from '../../filters/filter.ts'
import { ChosenFields, readChosen } from '../../scores/chosen-fields.tsx'
import type { ScoreSet } from '../../scores/score-sets.ts'
import { SetChoice, useChosenSets } from '../../scores/z-summary/set-choice.tsx'
import { eachAlone, ZSummaryOf } from '../../scores/z-summary/z-summary-of.tsx'
import { GroupScores } from './group-scores.tsx'
import { OverallScores } from './overall-scores.tsx'

interface Props {
  catalogue: Catalogue
  sets: ScoreSet[]
}

/** Those of the paper's attributes that the dataset has, in its order. */
const usualFactors = (catalogue: Catalogue): Factor[] =>
  [/^(sex|gender)$/i, /^age$/i, /^finger$/i, /^hand$/i].flatMap((pattern) => {
    const attribute = catalogue.attributes.find(({ name, distinctCount }) => distinctCount > 1 && pattern.test(name))
    return attribute ? readFactor(catalogue, attributeId(attribute)) : []
  })

function Comparison({ catalogue, sets }: Props): ReactNode {
  const url = useUrlState()
  const choice = useChosenSets(sets)
  const chosen = readChosen(eachAlone, { catalogue, question: { factors: usualFactors(catalogue) } }, url)
  const [where, minGroupSize] = [parseFilter(url.where), readSetting(url, 'minGroupSize')]
  const { scores } = choice
  const shown = sets.filter(({ name }) => scores.includes(name))
  const faults = [
    ...scores.flatMap((name) => (sets.some((set) => set.name === name) ? [] : `There is no score set “${name}”.`)),
    ...factorFaults(chosen),
    settingFault('minGroupSize', url.minGroupSize ?? '') ?? [],
  ].flat()
  return (
    <Stack gap="xl">
      <Paper withBorder p="md">
        <Stack gap="sm">
          <SetChoice label="Score sets" {...choice} />
          <ChosenFields choice={eachAlone} {...{ catalogue, chosen }} />
          <Group justify="space-between" align="flex-start" gap="xs">
            <SettingInput name="minGroupSize" />
            <FilterEditor
              catalogue={catalogue}
              value={where}
              onChange={(filter) => changeUrl({ where: filterText(filter) })}
            />
          </Group>
        </Stack>
      </Paper>
      {faults.length > 0 ? (
        <Notice tone="error">{faults.join(' ')}</Notice>
      ) : shown.length === 0 ? (
        <Empty title="Nothing to compare yet">Choose at least one score set.</Empty>
      ) : (
        <>
          <OverallScores sets={shown} where={where} />
          {chosen.map((factor) => (
            <GroupScores key={factor.id} sets={shown} {...{ factor, where, minGroupSize }} />
          ))}
          {chosen.length > 0 ? (
            <ZSummaryOf {...{ scores, chosen, where, minGroupSize }} />
          ) : (
            <Empty title="No groups yet">Choose an attribute, such as sex or age, to see its groups and their Z.</Empty>
          )}
        </>
      )}
    </Stack>
  )
}

/** Tables II to VIII of "Demographic Bias: A Challenge for Fingervein Recognition Systems?" (Drozdowski and others). */
export function CompareTab(props: Props): ReactNode {
  if (props.sets.some(({ samples }) => samples > 0)) return <Comparison {...props} />
  return (
    <Empty title="No scores yet">
      A match makes a score set for each matcher. Imported sets can be compared too, if they name their samples.
    </Empty>
  )
}
