import type { Estimate } from '@tonemark/core'
import type { ScoreExplanation } from '../../../scores/explain/explanation.types.ts'

type Term = ScoreExplanation['terms'][number]

export interface TermFigures extends Pick<
  Term,
  'name' | 'standardDeviation' | 'levels' | 'test' | 'addedRSquared' | 'kept'
> {
  selected: Estimate
  effects: { name: string; level: string | null; estimate: Estimate; whereKept: Estimate }[]
}

export type ExplanationFigures = Omit<ScoreExplanation, 'terms' | 'set' | 'cautions'> & { terms: TermFigures[] }

async function termFigures(term: Term): Promise<TermFigures> {
  const { name, standardDeviation, levels, test, addedRSquared, kept } = term
  return {
    ...{ name, standardDeviation, levels, test, addedRSquared, kept },
    selected: await (await term.selected()).settled(),
    effects: await Promise.all(
      term.effects.map(async (effect) => ({
        ...{ name: effect.name, level: effect.level, estimate: await effect.estimate.settled() },
        whereKept: await (await effect.whereKept()).settled(),
      })),
    ),
  }
}

export async function explanationFigures(result: ScoreExplanation): Promise<ExplanationFigures> {
  const { unit, n, excluded, exclusions, comparisons, control, headline, summary } = result
  const { rSquared, adjustedRSquared, residualDeviation, together } = result
  return {
    ...{ unit, n, excluded, exclusions, comparisons, control, headline, summary },
    ...{ rSquared, adjustedRSquared, residualDeviation, together },
    terms: await Promise.all(result.terms.map(termFigures)),
  }
}
