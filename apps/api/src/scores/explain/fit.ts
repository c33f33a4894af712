import {
  type Explanation,
  explanationSteps,
  selectionSteps,
  type TermSelection,
  type Unexplained,
} from '@tonemark/core'
import { Refusal } from '../../platform/errors.ts'
import { listed, quoted } from '../../platform/wording.ts'
import type { ScoreModel } from './score-model.ts'

const TOO_MUCH = new Refusal(
  'LIMIT_EXCEEDED',
  'This model needs too much work. Ask for fewer resamples, terms or subjects.',
  { field: 'resampling' },
)

const FAILURES = {
  CONSTANT: 'Every subject has the same mean mated score, so there is nothing to explain.',
  EXACT_FIT: 'The terms give every mean mated score exactly. Check that none was computed from the scores.',
  OVERFLOW: 'The mean mated scores are too large to square, so no model can be fitted.',
}

function refusalOf({ terms }: ScoreModel, why: Unexplained): Refusal {
  if (why.failure !== 'COLLINEAR') return new Refusal('BAD_INPUT', FAILURES[why.failure])
  const names = terms.map(({ name }) => quoted(name))
  const message = `Among these subjects, ${names[why.term]} repeats some or all of what is in ${listed(names.slice(0, why.term))}, so their effects cannot be told apart. Leave one out.`
  return new Refusal('BAD_INPUT', message, { field: 'terms' })
}

export async function fitModel(model: ScoreModel): Promise<Explanation> {
  const { workload, response, resampling } = model
  const terms = model.terms.map(({ fitted }) => fitted)
  const result = await workload.run(
    { name: 'explainResponse', args: [response, terms, resampling.level] },
    explanationSteps(response.length, terms),
    TOO_MUCH,
  )
  if (result.failure) throw refusalOf(model, result)
  return result
}

export function selectTerms(model: ScoreModel): Promise<TermSelection[]> {
  const { workload, response, resampling } = model
  const terms = model.terms.map(({ fitted }) => fitted)
  return workload.run(
    { name: 'bootstrapSelection', args: [response, terms, resampling] },
    selectionSteps(response.length, terms, resampling),
    TOO_MUCH,
  )
}
