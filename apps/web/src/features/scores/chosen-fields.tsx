// Several attributes and label sources, each taken alone. A URL that names none stands for the page's own groups.
import { Checkbox, Group, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import * as z from 'zod/mini'
import { changeUrl } from '../../ui/use-url-state.ts'
import { readFactor, type Factor } from '../audit/factors.ts'
import { fieldGrid } from '../audit/question-form.tsx'
import type { Url } from '../audit/settings.ts'
import { UrlInput } from '../audit/url-input.tsx'
import { listIn } from '../colour/choice-list.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { fieldOptions } from '../datasets/fields.ts'
import { suggestedBins } from '../results/breakdown-choice.tsx'
import { parseBins } from '../results/breakdown.ts'
import type { ScoreQuestion } from './question.ts'

const MOST_CHOSEN = 8

export interface FieldChoice {
  /** Of the URL. Each field's bins have one that starts with it. */
  parameter: string
  label: string
  /** Whether a number is cut into bins even if none are typed. */
  binned: boolean
}

const binsParameter = ({ parameter }: FieldChoice, id: string): string => `${parameter}.${id}`

export function readChosen(
  choice: FieldChoice,
  { catalogue, question }: { catalogue: Catalogue; question: Pick<ScoreQuestion, 'factors'> },
  url: Url,
): Factor[] {
  const named = url[choice.parameter]
  const ids = named ? listIn(z.string(), named) : question.factors.map(({ id }) => id)
  return [...new Set(ids)].map((id) => {
    const ofPage = question.factors.find((factor) => factor.id === id)
    const factor = readFactor(catalogue, id, ofPage?.grouping)
    const usual = choice.binned ? (ofPage?.bins ?? suggestedBins(factor.attribute)) : undefined
    return { ...factor, bins: url[binsParameter(choice, id)] ?? usual }
  })
}

interface Props {
  choice: FieldChoice
  catalogue: Catalogue
  chosen: Factor[]
}

export function ChosenFields({ choice, catalogue, chosen }: Props): ReactNode {
  const ids = chosen.map(({ id }) => id)
  const offered = fieldOptions(catalogue).flatMap(({ items }) => items)
  const unlisted = ids.flatMap((id) => (offered.some(({ value }) => value === id) ? [] : { value: id, label: id }))
  const numbers = chosen.filter(({ attribute, bins }) => attribute?.numeric || bins)
  return (
    <>
      <Checkbox.Group
        label={choice.label}
        value={ids}
        onChange={(ids) => changeUrl({ [choice.parameter]: JSON.stringify(ids) })}
      >
        <Group gap="6px 16px" mt={6} mah={160} style={{ overflowY: 'auto' }}>
          {[...unlisted, ...offered].map(({ value, label }) => (
            <Checkbox
              key={value}
              size="xs"
              {...{ value, label }}
              disabled={ids.length >= MOST_CHOSEN && !ids.includes(value)}
            />
          ))}
        </Group>
      </Checkbox.Group>
      {numbers.length > 0 && (
        <SimpleGrid {...fieldGrid}>
          {numbers.map(({ id, title, bins }) => (
            <UrlInput
              key={id}
              parameter={binsParameter(choice, id)}
              label={`Bins of ${title}`}
              placeholder={choice.binned ? 'None: each value is a group' : 'None: it is taken as a number'}
              usual={bins}
              fault={(text) => (parseBins(text) ? undefined : 'Give numbers, with commas between them.')}
            />
          ))}
        </SimpleGrid>
      )}
    </>
  )
}
