import type { GapStudy } from '../../../audits/sensitivity/gap-study.ts'
import { sentences } from '../../blocks.ts'
import { labelWords } from '../../label-accounts.ts'
import { counted, levelText, listed, quoted } from '../../wording.ts'
import type { GapWording } from './gap-blocks.ts'
import type { GapSensitivityFigures } from './gap-figures.ts'

export function sensitivityMethods(study: GapStudy, figures: GapSensitivityFigures, { nouns }: GapWording): string {
  const { source, others, margin, words } = study
  const { draws, correction, tippingPoint, sweep } = figures
  return sentences(
    `We examined how far the gap in ${words.figure} depends on the labels of ${quoted(source.name)}.`,
    others.length > 0 &&
      `The ${nouns.analysis} was repeated under ${listed(others.map(labelWords))}, on the ${words.member}s that all sources label.`,
    draws.spread && `Labels were drawn ${counted(draws.spread.draws, 'time')} from ${draws.basis}.`,
    !correction.reason &&
      `The gap was corrected for label noise by a latent-class model fitted jointly to the outcomes and the judgements of ${listed(correction.witnesses.map(quoted))}, and refitted in each resample. It assumes that, given the true group, raters err independently of one another and of the outcome.`,
    tippingPoint.candidates !== null &&
      'The tipping point is the smallest number found of one-step relabellings, to categories that someone gave, that brings the lowest group level with the highest.',
    !sweep.reason &&
      `The ${nouns.analysis} was also repeated under ${counted(sweep.groupings.length, 'grouping')} of the scale.`,
    `The verdict "no gap found" needs a gap above ${Number(margin.toPrecision(3))} to be ruled out.`,
  )
}

export const verdictRule = (level: number): string =>
  sentences(
    `The verdict follows a fixed rule. A gap is found if its interval excludes zero and p is at most ${Number((1 - level).toFixed(6))}.`,
    `It holds if there is another labelling to try, and the clearest difference between two groups passes each check that can be made: its interval stays above zero under each other source, and it keeps its sign in ${levelText(level)} of the draws and after correction.`,
  )
