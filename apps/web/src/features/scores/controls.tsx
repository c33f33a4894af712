import { NativeSelect, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { counted } from '../../ui/format.ts'
import { including } from '../../ui/options.ts'
import { changeUrl } from '../../ui/use-url-state.ts'
import { FactorFields } from '../audit/factor-fields.tsx'
import { factorSuffixes } from '../audit/factors.ts'
import { fieldGrid, QuestionForm } from '../audit/question-form.tsx'
import type { Catalogue } from '../datasets/catalogue.ts'
import type { ScoreQuestion } from './question.ts'
import type { ScoreSet } from './score-sets.ts'

interface Props {
  catalogue: Catalogue
  sets: ScoreSet[]
  question: ScoreQuestion
}

/** A threshold belongs to one matcher's scale, whereas a target FMR carries over. */
const chooseSet = (scores: string): void => changeUrl({ scores, threshold: null })

export function Controls({ catalogue, sets, question }: Props): ReactNode {
  const { set, factors, variables, distance, plain } = question
  const size = set && `${distance ? 'Distances' : 'Similarities'} of ${counted(set.mated + set.nonMated, 'comparison')}`
  return (
    <QuestionForm
      catalogue={plain ? undefined : catalogue}
      where={variables.where}
      folded={['minGroupSize', 'resamples', 'seed']}
    >
      <SimpleGrid {...fieldGrid}>
        <NativeSelect
          label="Score set"
          description={plain ? `${size}. They came as plain lists, which cannot be grouped or filtered.` : size}
          data={including(
            sets.map(({ name }) => ({ value: name, label: name })),
            variables.scores,
          )}
          value={variables.scores}
          onChange={(event) => chooseSet(event.currentTarget.value)}
        />
        {factorSuffixes.slice(0, plain ? 0 : factors.length + 1).map((suffix, at) => (
          <FactorFields key={suffix} catalogue={catalogue} factors={factors} at={at} optional />
        ))}
      </SimpleGrid>
    </QuestionForm>
  )
}
