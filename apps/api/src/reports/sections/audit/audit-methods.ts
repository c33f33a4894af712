import { METRICS } from '@tonemark/core'
import type { AuditQuestion } from '../../../audits/question.ts'
import { sentences } from '../../blocks.ts'
import type { RecordedFilter, RecordedGroups } from '../../choices.ts'
import { labelWords } from '../../label-accounts.ts'
import { bootstrapSentence, count, counted, leftOut, listed, quoted, resampledUnits } from '../../wording.ts'
import type { AuditFigures } from './figures.ts'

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
