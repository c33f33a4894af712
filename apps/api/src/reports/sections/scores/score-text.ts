// What a score analysis found, and how, in sentences.
import { rate, roundRate, score } from '@tonemark/charts/score-numbers'
import type { ScoreQuestion } from '../../../scores/analysis/question.ts'
import { type Block, paragraph, sentences } from '../../blocks.ts'
import type { RecordedFilter, RecordedGroups } from '../../choices.ts'
import { labelWords } from '../../label-accounts.ts'
import { count, counted, estimateText, leftOut, levelText, listed, quoted } from '../../wording.ts'
import type { GapFigures, ScoreFigures } from './figures.ts'
import { type Focus, rateText } from './score-wording.ts'
import type { ScoreSectionInput } from './score-section-input.ts'

const chosenBy = ({ threshold, fmr }: ScoreSectionInput): string =>
  threshold != null
    ? 'was given'
    : fmr != null
      ? `is the most lenient with an overall FMR of at most ${roundRate(fmr)}`
      : 'is that of the overall EER'

function gapSentence(name: string, { gap, highest, lowest }: GapFigures, level: number): string {
  if (gap.value === null) return `No gap in ${name} can be measured. ${gap.reason}`
  const ends = gap.value > 0 ? `, from ${highest} (highest) to ${lowest} (lowest),` : ''
  return `The gap in ${name}${ends} is ${estimateText(gap, rate, level)}${gap.low === 0 ? ', so it could be chance' : ''}.`
}

const sizeWords = ({ overall: { mated, nonMated, subjects } }: ScoreFigures): string =>
  `${count(mated.count)} mated and ${count(nonMated.count)} non-mated comparisons${subjects ? ` of ${counted(subjects, 'subject')}` : ''}`

export function findings(
  figures: ScoreFigures,
  input: ScoreSectionInput,
  filter: RecordedFilter,
  { level }: Focus,
): Block[] {
  const { at, overall, groups } = figures
  return [
    paragraph(
      `The analysis covers ${sizeWords(figures)}.`,
      `The EER is ${rateText(overall.eer, level)}.`,
      `The threshold, ${score(at.threshold)}, ${chosenBy(input)}. There the FMR is ${rateText(at.overall.fmr, level)}, and the FNMR is ${rateText(at.overall.fnmr, level)}.`,
      filter.sentence,
      leftOut({ ...figures, unit: 'comparison' }),
    ),
    ...(groups.length > 0
      ? [paragraph(gapSentence('FMR', at.disparity.FMR, level), gapSentence('FNMR', at.disparity.FNMR, level))]
      : []),
  ]
}

export function scoreMethods(
  { set, minGroupSize, resampling: { resamples, seed, level } }: ScoreQuestion,
  figures: ScoreFigures,
  input: ScoreSectionInput,
  groups: RecordedGroups,
  filter: RecordedFilter,
): string {
  const [grouped, distance] = [figures.groups.length > 0, set.direction === 'DISTANCE']
  const units =
    set.samples > 0
      ? 'subjects, each with all their comparisons'
      : 'comparisons, taken as independent because the lists name no subjects'
  return sentences(
    `We analysed the ${distance ? 'distances' : 'similarities'} ${quoted(set.name)}${set.algorithm ? ` of the matcher ${quoted(set.algorithm)}` : ''}: ${sizeWords(figures)}${grouped ? `, grouped by ${groups.words}` : ''}.`,
    groups.sources.length > 0 && `The labels were those of ${listed(groups.sources.map(labelWords))}.`,
    `Pairs were mated by ${set.matedRule}.`,
    filter.sentence,
    leftOut({ ...figures, unit: 'comparison' }),
    set.repeated > 0 && `Repeated comparisons of a pair (${count(set.repeated)}) were kept.`,
    grouped &&
      `A comparison was in a group only if both its samples were${figures.matedAcrossGroups > 0 ? `, which left ${counted(figures.matedAcrossGroups, 'mated comparison')} in none` : ''}.`,
    `A ${distance ? 'distance' : 'similarity'} of ${figures.at.threshold} or ${distance ? 'less' : 'more'} counted as a match; that threshold ${chosenBy(input)}.`,
    'The EER is the mean of the false match rate (FMR) and the false non-match rate (FNMR) at the observed score where they are closest.',
    grouped &&
      `A gap is the highest group's rate minus the lowest's, among groups with at least ${counted(minGroupSize, 'subject')}.`,
    `Intervals are at the ${levelText(level)} level, from ${count(resamples)} resamples (seed ${seed}) of ${units}.`,
    "An error rate has Wilson's interval for the number of independent comparisons that would give its resampled variance, or an exact upper bound where no error was seen.",
    grouped &&
      'The interval of a gap is derived from simultaneous intervals of the differences between groups, so that it can include zero.',
    figures.overall.identification &&
      `In identification, a tie counted against the mate${figures.eitherWay ? ', and each sample of a comparison was a probe for the other' : ''}.`,
    `The score set has the SHA-256 ${set.hash}.`,
  )
}
