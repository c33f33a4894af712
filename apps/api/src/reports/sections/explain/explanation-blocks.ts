import { effectFormat } from '@tonemark/charts/confounding-panels'
import { score } from '@tonemark/charts/score-numbers'
import { scoreWord } from '../../../scores/explain/findings.ts'
import type { ScoreModel } from '../../../scores/explain/score-model.ts'
import { type Block, heading, table } from '../../blocks.ts'
import { intervalChart } from '../../figure-blocks.ts'
import { count, decimal, estimateCell, levelText, percent, pText, valueText } from '../../wording.ts'
import type { ExplanationFigures } from './explanation-figures.ts'

export function explanationBlocks(model: ScoreModel, figures: ExplanationFigures): Block[] {
  const { terms, together, rSquared, adjustedRSquared, residualDeviation } = figures
  const { level } = model.resampling
  const format = effectFormat(residualDeviation)
  const effects = terms.flatMap(({ effects }) => effects)
  const measure = `Change in mean mated ${scoreWord(model)}`
  const yes = (holds: boolean): string => (holds ? 'Yes' : 'No')
  return [
    heading('Terms'),
    table(
      'Each term, with all the others in the model.',
      ['Term', 'Effect found', 'p', 'Adjusted p', 'Added R²', 'Kept by AIC', 'Kept in resamples'],
      terms.map(({ name, test, addedRSquared, kept, selected }) => [
        ...[name, yes(test.found), pText(test.p), pText(test.adjustedP)],
        ...[decimal(addedRSquared), yes(kept), valueText(selected, percent)],
      ]),
      [
        `All terms together: R² ${decimal(rSquared)}, adjusted ${decimal(adjustedRSquared)}, p ${pText(together.p)}.`,
        'Selection is not a test: a term without effect is kept in about a third of resamples, on average.',
      ],
    ),
    heading('Effects'),
    ...intervalChart(`Effects in the model with every term, with ${levelText(level)} intervals.`, effects, {
      measure,
      format,
      reference: 0,
    }),
    table(
      `${measure}.`,
      ['Effect', 'With every term', 'In the resamples that keep it'],
      effects.map(({ name, estimate, whereKept }) => [
        name,
        estimateCell(estimate, format),
        estimateCell(whereKept, format),
      ]),
      [
        `In brackets: ${levelText(level)} confidence intervals, which do not allow for the number of effects, and then the central ${levelText(level)} of the resamples. Selection inflates a weak effect, and n/a means that no resample kept it.`,
        ...terms.map(({ name, standardDeviation, levels }) =>
          standardDeviation === null
            ? `Subjects by ${name}: ${levels.map(({ name, subjects }) => `${name} (${count(subjects)})`).join(', ')}.`
            : `One SD of ${name} is ${score(standardDeviation)}.`,
        ),
      ],
    ),
  ]
}
