import { NativeSelect, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { counted } from '../../ui/format.ts'
import { including } from '../../ui/options.ts'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import type { PredictionSet } from './choices.ts'
import { FactorFields } from './factor-fields.tsx'
import { factorSuffixes } from './factors.ts'
import { allMetrics, metricStyles } from './metrics.ts'
import { fieldGrid, QuestionForm } from './question-form.tsx'
import type { Question } from './question.ts'
import { useMetrics } from './results.ts'
import { SettingInput } from './url-input.tsx'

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
  const chooseSet = (predictions: string): void => {
    const sameKind = sets.find(({ name }) => name === predictions)?.kind === set?.kind
    changeUrl({
      predictions,
      ...(!sameKind && { metric: null, threshold: null, margin: null }),
      ...((!sameKind || url.versus === predictions) && { versus: null, versusThreshold: null }),
    })
  }
  return (
    <QuestionForm
      catalogue={catalogue}
      where={variables.where}
      folded={['minGroupSize', 'calibrationBins', 'resamples', 'seed']}
    >
      <SimpleGrid {...fieldGrid}>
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
      <SimpleGrid {...fieldGrid} mt="xs">
        {factorSuffixes.slice(0, factors.length + 1).map((suffix, at) => (
          <FactorFields key={suffix} catalogue={catalogue} factors={factors} at={at} />
        ))}
      </SimpleGrid>
    </QuestionForm>
  )
}
