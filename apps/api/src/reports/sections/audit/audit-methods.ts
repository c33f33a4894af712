import { METRICS } from '@tonemark/core'
import type { AuditQuestion } from '../../../audits/question.ts'
import type { LabelStudy } from '../../../audits/sensitivity/study.ts'
import { sentences } from '../../blocks.ts'
import type { RecordedFilter, RecordedGroups } from '../../choices.ts'
import { labelWords } from '../../label-accounts.ts'
import { bootstrapSentence, count, counted, leftOut, levelText, listed, quoted, resampledUnits } from '../../wording.ts'
import type { AuditFigures } from './figures.ts'
import type { SensitivityFigures } from './sensitivity-figures.ts'

export function auditMethods(
  question: AuditQuestion,
  audit: AuditFigures,
  groups: RecordedGroups,
  filter: RecordedFilter,
): string {
  const { snapshot, set, threshold, minGroupSize, calibrationBins, resampling } = question
  const hasSubjects = snapshot.count('SUBJECT') > 0
  const ungrouped = audit.groups.find(({ ungrouped }) => ungrouped)
  return sentences(
    `We audited the predictions ${quoted(set.name)} on ${counted(audit.n, 'image')}${hasSubjects ? ` of ${counted(audit.overall.subjects, 'subject')}` : ''}, grouped by ${groups.words}.`,
    groups.sources.length > 0 && `The labels were those of ${listed(groups.sources.map(labelWords))}.`,
    filter.sentence,
    leftOut(audit),
    set.positive.length > 0 && `A case was positive if its truth was ${set.positive.map(quoted).join(' or ')}.`,
    set.kind === 'SCORES' && `A score of ${threshold} or more counted as a positive prediction.`,
    `For each group we computed ${listed(audit.metrics.map((metric) => METRICS[metric].words))}.`,
    audit.metrics.includes('ECE') &&
      `ECE, the expected calibration error, used the confidence in the predicted class and ${counted(calibrationBins, 'equal bin')}.`,
    `A gap is the highest group's value minus the lowest's, among groups with at least ${counted(minGroupSize, hasSubjects ? 'subject' : 'image')}.`,
    ungrouped && `Images without a group (${count(ungrouped.n)}) are listed, but enter no gap.`,
    bootstrapSentence(resampling, resampledUnits(hasSubjects)),
    'Differences between groups have simultaneous (bootstrap max-t) intervals instead, and the interval of a gap is derived from those, so that it can include zero.',
    audit.metrics.includes('ECE') && 'Differences in ECE allow for the amount by which noise raises it in each group.',
    `P-values come from ${count(resampling.resamples)} permutations of the groups among ${hasSubjects ? 'subjects' : 'images'}, within true classes where the metric needs them, of the largest difference between two groups scaled by their sizes; they are not adjusted for the number of metrics.`,
  )
}

export const versusMethods = (name: string, threshold: number | null): string =>
  `The predictions were compared with ${quoted(name)}${threshold === null ? '' : ` (threshold ${threshold})`} on the images for which both give a prediction and the same truth, in the same resamples.`

export function sensitivityMethods(study: LabelStudy, figures: SensitivityFigures): string {
  const { source, others, margin, disparity } = study
  const { draws, correction, tippingPoint, sweep } = figures
  const { level } = study.audit.question.resampling
  return sentences(
    `We examined how far the gap in ${METRICS[disparity.metric].words} depends on the labels of ${quoted(source.name)}.`,
    others.length > 0 &&
      `The audit was repeated under ${listed(others.map(labelWords))}, on the images that all sources label.`,
    draws.spread && `Labels were drawn ${counted(draws.spread.draws, 'time')} from ${draws.basis}.`,
    !correction.reason &&
      `The gap was corrected for label noise by a latent-class model fitted jointly to the outcomes and the judgements of ${listed(correction.witnesses.map(quoted))}, and refitted in each resample. It assumes that, given the true group, raters err independently of one another and of the outcome.`,
    tippingPoint.candidates !== null &&
      'The tipping point is the smallest number found of one-step relabellings, to categories that someone gave, that brings the lowest group level with the highest.',
    !sweep.reason && `The audit was also repeated under ${counted(sweep.groupings.length, 'grouping')} of the scale.`,
    `The verdict follows a fixed rule. A gap is found if its interval excludes zero and p is at most ${Number((1 - level).toFixed(6))}.`,
    `It holds if there is another labelling to try, and the clearest difference between two groups passes each check that can be made: its interval stays above zero under each other source, and it keeps its sign in ${levelText(level)} of the draws and after correction.`,
    `"No gap found" needs a gap above ${margin} to be ruled out.`,
  )
}
