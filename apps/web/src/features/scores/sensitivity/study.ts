import { RATES } from '@tonemark/charts/notation'
import type { ErrorRate } from '../../../generated/graphql.ts'
import { useUrlState } from '../../../ui/use-url-state.ts'
import { useChoices, type Choices } from '../../audit/choices.ts'
import { readLabellings, type GapStudy, type Sizes } from '../../audit/sensitivity/study.ts'
import type { Url } from '../../audit/settings.ts'
import { useDataset } from '../../shell/dataset.ts'
import type { ScoreQuestion, ScoreVariables } from '../question.ts'
import { sharesOf, type At } from '../settings.ts'

/** A gap at the page's threshold, with the other labels by which it is judged. */
export interface ScoreStudy extends GapStudy {
  question: ScoreQuestion
  /** Those of the parts that other labels play no part in. */
  alone: ScoreVariables & At & { rate: ErrorRate }
  /** The arguments of `labelSensitivity`. */
  sensitivity: { rate: ErrorRate; sources: string[]; panels: string[]; margin?: number }
}

/** The margin is typed in percentage points. An empty one stands for the API's default. */
export function marginFault(text: string): string | undefined {
  const valid = text.trim() === '' || (Number(text) > 0 && Number(text) <= 100)
  return valid ? undefined : 'Give a number above 0 and at most 100, such as 0.5.'
}

const measures = {
  FNMR: { title: 'FNMR', words: 'FNMR', notation: RATES },
  FMR: { title: 'FMR', words: 'FMR', notation: RATES },
}

/** Undefined where the groups come from attributes alone. */
export function readScoreStudy(
  question: ScoreQuestion,
  choices: Choices,
  sizes: Sizes,
  url: Url,
): ScoreStudy | undefined {
  const labellings = readLabellings(question, choices, sizes, url)
  const rate = url.rate === 'FMR' ? 'FMR' : 'FNMR'
  return (
    labellings && {
      ...{ ...labellings, question, measure: measures[rate], nouns: { analysis: 'analysis', maker: 'matcher' } },
      alone: { ...question.variables, ...question.at, rate },
      sensitivity: { rate, ...labellings.chosen, margin: sharesOf(url.margin ?? '')[0] },
    }
  )
}

/** Both rates, as a report takes them. A margin is typed for the rate on the page, so the other keeps its default. */
export function useReportedRates(question: ScoreQuestion): ScoreStudy['sensitivity'][] | undefined {
  const [choices, dataset, url] = [useChoices().data, useDataset(), useUrlState()]
  const shown = choices && readScoreStudy(question, choices, dataset, url)?.sensitivity
  return (
    shown &&
    (['FNMR', 'FMR'] as const).map((rate) => (rate === shown.rate ? shown : { ...shown, rate, margin: undefined }))
  )
}
