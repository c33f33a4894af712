import { type Estimate, METRICS } from '@tonemark/core'
import type { Metric } from '../../../audits/metric.ts'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import { intervalChart } from '../../figure-blocks.ts'
import {
  capitalised,
  count,
  counted,
  decimal,
  estimateCell,
  estimateText,
  intervalNote,
  leftOut,
  levelText,
  listed,
  percent,
  pText,
  quoted,
  reasons,
  valueText,
} from '../../wording.ts'
import { type AuditFigures, type GroupFigures, MAX_PAIRED_GROUPS, type VersusFigures } from './figures.ts'

/** What every part of an audit's text needs. */
export interface Focus {
  metric: Metric
  level: number
}

/** More do not fit a printed page. */
const MAX_CHART_ROWS = 26
const MAX_DIAGRAMS = 12

export const metricTitle = (metric: Metric): string => capitalised(METRICS[metric].words)

/** Several audits in one metric, on one axis. */
export function groupChart(caption: string, audits: { name?: string; audit: AuditFigures }[], metric: Metric): Block[] {
  const blocks = audits.map(({ name, audit }) => ({
    name,
    gap: audit.disparities[metric]!.gap,
    groups: audit.groups.map(({ name, ungrouped, compared, n, metrics }) => ({
      name,
      ungrouped,
      compared,
      n,
      metric: metrics[metric]!,
    })),
  }))
  const rows = blocks.reduce((sum, { groups }) => sum + groups.length + 1.4, 0)
  if (rows > MAX_CHART_ROWS || blocks.every(({ groups }) => groups.length === 0)) return []
  return [chart(caption, blocks, (blocks, { groupValues }) => groupValues(blocks, metricTitle(metric)))]
}

export function gapSentence({ disparities }: AuditFigures, { metric, level }: Focus): string {
  const { gap, pValue, highest, lowest } = disparities[metric]!
  const { words } = METRICS[metric]
  if (gap.value === null) return `No gap in ${words} can be measured. ${gap.reason}`
  return `The gap in ${words}, from ${highest} (highest) to ${lowest} (lowest), is ${estimateText(gap, decimal, level)}, with a permutation p-value of ${pText(pValue)}.`
}

function metricTable(caption: string, groups: GroupFigures[], metrics: Metric[], level: number): Block[] {
  if (metrics.length === 0) return []
  const named = groups.flatMap((group) =>
    metrics.map((metric): [string, Estimate] => [group.name, group.metrics[metric]!]),
  )
  return [
    table(
      caption,
      ['Group', ...metrics.map(metricTitle)],
      groups.map((group) => [group.name, ...metrics.map((metric) => estimateCell(group.metrics[metric]!, decimal))]),
      [intervalNote(level), ...reasons(named)],
    ),
  ]
}

export function groupBlocks(audit: AuditFigures, { metric, level }: Focus): Block[] {
  const { groups, overall, metrics } = audit
  const all = [...groups, overall]
  const standing = (group: GroupFigures): string =>
    group === overall ? '' : group.compared ? 'Yes' : group.ungrouped ? 'No: in no group' : 'No: too small'
  const hasPositives = overall.positives !== null
  const isRate = (metric: Metric): boolean => METRICS[metric].kind === 'rate'
  return [
    heading('Groups'),
    ...groupChart(
      `${metricTitle(metric)} by group, with ${levelText(level)} intervals. The band is as wide as the gap, and a hollow dot stays out of it.`,
      [{ audit }],
      metric,
    ),
    table(
      'The size of each group. An image without a subject counts as one subject, and a subject whose images are in several groups counts in each.',
      ['Group', 'Images', 'Subjects', ...(hasPositives ? ['Positive images'] : []), 'Enters gaps'],
      all.map((group) => [
        group.name,
        ...[group.n, group.subjects, group.positives ?? []].flat().map(count),
        standing(group),
      ]),
    ),
    ...metricTable('Rates of correct predictions, by group.', all, metrics.filter(isRate), level),
    ...metricTable(
      `Measures of the scores, by group.${metrics.includes('ECE') ? ' For ECE and the Brier score, lower is better.' : ''}`,
      all,
      metrics.filter((metric) => !isRate(metric)),
      level,
    ),
  ]
}

export function gapBlocks({ metrics, disparities }: AuditFigures, { metric, level }: Focus): Block[] {
  const gaps = metrics.map((metric) => ({ title: metricTitle(metric), ...disparities[metric]! }))
  const { pairs } = disparities[metric]!
  const differences = `Differences in ${METRICS[metric].words} between groups. Their ${levelText(level)} intervals allow for the number of pairs.`
  const named = pairs?.map((pair) => ({ ...pair, name: `${pair.a} minus ${pair.b}`, estimate: pair.difference })) ?? []
  return [
    heading('Gaps'),
    table(
      "The gap is the highest group's value minus the lowest's, and the ratio the lowest over the highest.",
      ['Metric', 'Gap', 'Ratio', 'p', 'Highest', 'Lowest'],
      gaps.map(({ title, gap, ratio, pValue, highest, lowest }) => [
        title,
        estimateCell(gap, decimal),
        estimateCell(ratio, decimal),
        pText(pValue),
        highest ?? 'n/a',
        lowest ?? 'n/a',
      ]),
      [
        `${intervalNote(level)} A gap is above zero even for a fair model: read it with its interval and its p-value.`,
        ...reasons(gaps.map(({ title, gap }) => [title, gap])),
      ],
    ),
    ...(pairs ? [] : [paragraph(`Pairs are listed for at most ${MAX_PAIRED_GROUPS} groups.`)]),
    ...intervalChart(differences, named, {
      measure: `Difference in ${METRICS[metric].words}`,
      format: decimal,
      reference: 0,
    }),
    ...(named.length > 0
      ? [
          table(
            differences,
            ['Pair', 'Difference', 'Ratio, first over second'],
            named.map(({ name, difference, ratio }) => [
              name,
              estimateCell(difference, decimal),
              estimateCell(ratio, decimal),
            ]),
            reasons(named.map(({ name, ratio }) => [name, ratio])),
          ),
        ]
      : []),
  ]
}

export function calibrationBlocks({ groups, overall }: AuditFigures): Block[] {
  if (!overall.calibration) return []
  const shown = groups.length > MAX_DIAGRAMS ? [overall] : groups
  const diagrams = shown.map(({ name, compared, metrics, calibration }) => ({
    ...{ name, compared },
    error: `ECE ${valueText(metrics.ECE!, decimal)}`,
    bins: calibration!,
  }))
  const rows = diagrams.flatMap(({ name, bins }) =>
    bins.map(({ from, to, n, confidence, accuracy }) => [
      name,
      `${percent(from)} to ${percent(to)}`,
      count(n),
      percent(confidence),
      percent(accuracy),
    ]),
  )
  return [
    heading('Calibration'),
    chart(
      "Reliability diagrams. A dot's size shows its share of the group's images. Below the dashed line, the model is too sure.",
      diagrams,
      (diagrams, { calibrationPlot }) => calibrationPlot(diagrams),
    ),
    table(
      'Confidence in the predicted class against accuracy. Empty bins are left out.',
      ['Group', 'Bin', 'Images', 'Mean confidence', 'Accuracy'],
      rows,
    ),
  ]
}

export function versusBlocks(versus: VersusFigures, names: [string, string], { metric, level }: Focus): Block[] {
  const { a, b, groups, overall, gapDifference } = versus
  const { words } = METRICS[metric]
  const title = heading(`Against the model ${quoted(names[1])}`)
  if (a.n === 0) return [title, paragraph('The two models share no image.', leftOut(a))]
  const [ownA, ownB] = [
    [...a.groups, a.overall],
    [...b.groups, b.overall],
  ]
  const lines: [string, ...Estimate[]][] = [
    ...[...groups, overall].map(({ name, difference }, at): [string, ...Estimate[]] => [
      name,
      ownA[at]!.metrics[metric]!,
      ownB[at]!.metrics[metric]!,
      difference[metric]!,
    ]),
    ['The gap', a.disparities[metric]!.gap, b.disparities[metric]!.gap, gapDifference[metric]!],
  ]
  return [
    title,
    paragraph(
      `On the ${counted(a.n, 'image')} that both predict, the gap in ${words} of ${quoted(names[0])} minus that of ${quoted(names[1])} is ${estimateText(gapDifference[metric]!, decimal, level)}.`,
      leftOut(a),
    ),
    ...groupChart(
      `${metricTitle(metric)} of both models on the same images, with ${levelText(level)} intervals.`,
      [
        { name: names[0], audit: a },
        { name: names[1], audit: b },
      ],
      metric,
    ),
    table(
      `${metricTitle(metric)} of ${listed(names.map(quoted))}, resampled together.`,
      ['Group', ...names, 'First minus second'],
      lines.map(([name, ...estimates]) => [name, ...estimates.map((estimate) => estimateCell(estimate, decimal))]),
      [intervalNote(level), ...reasons(lines.map(([name, , , difference]) => [name, difference!]))],
    ),
  ]
}
