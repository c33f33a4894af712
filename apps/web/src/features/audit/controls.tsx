import { Button, Group, NativeSelect, Paper, SimpleGrid } from '@mantine/core'
import IconChevronDown from '@tabler/icons-react/icons/IconChevronDown'
import IconChevronUp from '@tabler/icons-react/icons/IconChevronUp'
import { useId, useState, type ReactNode } from 'react'
import { quiet } from '../../ui/dialog-button.tsx'
import { counted } from '../../ui/format.ts'
import { including } from '../../ui/options.ts'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { FilterEditor } from '../filters/filter-editor.tsx'
import { filterText } from '../filters/filter.ts'
import type { PredictionSet } from './choices.ts'
import { FactorFields } from './factor-fields.tsx'
import { allMetrics, metricStyles } from './metrics.ts'
import { factorSuffixes, type Question } from './question.ts'
import { useMetrics } from './results.ts'
import { SettingInput } from './url-input.tsx'

const folded = ['minGroupSize', 'calibrationBins', 'resamples', 'seed'] as const
const grid = { cols: { base: 1, xs: 2, md: 3 }, verticalSpacing: 'xs' }

interface Props {
  catalogue: Catalogue
  sets: PredictionSet[]
  question: Question
}

function MetricSelect({ question }: Pick<Props, 'question'>): ReactNode {
  const given = useMetrics(question).data ?? []
  const offered = allMetrics.filter((metric) => metric === question.metric || given.includes(metric))
  const chosen = useUrlState().metric ?? question.metric
  return (
    <NativeSelect
      label="Metric"
      description={question.style.meaning}
      data={including(
        offered.map((value) => ({ value, label: metricStyles[value].title })),
        chosen,
      )}
      value={chosen}
      onChange={(event) => changeUrl({ metric: event.currentTarget.value, margin: null })}
    />
  )
}

export function Controls({ catalogue, sets, question }: Props): ReactNode {
  const { set, factors, variables } = question
  const url = useUrlState()
  const [open, setOpen] = useState(folded.some((name) => url[name]))
  const foldId = useId()
  const Chevron = open ? IconChevronUp : IconChevronDown
  const chooseSet = (predictions: string): void => {
    const sameKind = sets.find(({ name }) => name === predictions)?.kind === set?.kind
    changeUrl({
      predictions,
      ...(!sameKind && { metric: null, threshold: null, margin: null }),
      ...((!sameKind || url.versus === predictions) && { versus: null, versusThreshold: null }),
    })
  }
  return (
    <Paper withBorder p="md">
      <SimpleGrid {...grid}>
        <NativeSelect
          label="Prediction set"
          description={set && `${set.kind === 'SCORES' ? 'Scores' : 'Classes'} for ${counted(set.count, 'image')}`}
          data={including(
            sets.map(({ name }) => ({ value: name, label: name })),
            variables.predictions,
          )}
          value={variables.predictions}
          onChange={(event) => chooseSet(event.currentTarget.value)}
        />
        <MetricSelect question={question} />
        {set?.kind !== 'CLASSES' && <SettingInput name="threshold" />}
      </SimpleGrid>
      <SimpleGrid {...grid} mt="xs">
        {factorSuffixes.slice(0, factors.length + 1).map((suffix, at) => (
          <FactorFields key={suffix} catalogue={catalogue} factors={factors} at={at} />
        ))}
      </SimpleGrid>
      <Group justify="space-between" mt="sm" gap="xs">
        <FilterEditor
          catalogue={catalogue}
          value={variables.where}
          onChange={(filter) => changeUrl({ where: filterText(filter) })}
        />
        <Button
          {...quiet}
          aria-expanded={open}
          aria-controls={foldId}
          rightSection={<Chevron size={14} aria-hidden />}
          onClick={() => setOpen(!open)}
        >
          More settings
        </Button>
      </Group>
      <div id={foldId} hidden={!open}>
        <SimpleGrid {...grid} cols={{ base: 2, md: 4 }} mt="sm">
          {folded.map((name) => (
            <SettingInput key={name} name={name} />
          ))}
        </SimpleGrid>
      </div>
    </Paper>
  )
}
