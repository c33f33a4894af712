import { type CheckResult, METRICS } from '@tonemark/core'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import { intervalChart } from '../../figure-blocks.ts'
import {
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
} from '../../wording.ts'
import { type Focus, groupChart, metricTitle } from './audit-blocks.ts'
import type { AuditFigures } from './figures.ts'
import type { SensitivityFigures, SweepFigures } from './sensitivity-figures.ts'

const RESULTS: Record<CheckResult, string> = { PASSED: 'Passed.', FAILED: 'Failed.', INCONCLUSIVE: 'Inconclusive.' }

export function verdictBlocks({ verdict: { message, checks } }: SensitivityFigures): Block[] {
  // A verdict's first sentence stands alone, and holds no user's text.
  const end = message.indexOf('. ') + 1
  const facts = checks.map(({ name, result, message }): [string, string] => [name, `${RESULTS[result]} ${message}`])
  return [
    { kind: 'verdict', label: message.slice(0, end), text: message.slice(end + 1) },
    ...(facts.length > 0 ? [{ kind: 'facts', facts } as const] : []),
  ]
}

function sourceBlocks({ bySource, pair }: SensitivityFigures, { metric, level }: Focus): Block[] {
  const title = heading('Label sensitivity: under each source')
  if (bySource.length < 2) return [title, paragraph('No other label source was chosen.')]
  const shared = bySource[0]!.audit
  const gaps = bySource.map((repeated) => ({ ...repeated, ...repeated.audit.disparities[metric]! }))
  const values = bySource.flatMap(({ source, audit }) =>
    audit.groups.map(({ name, n, metrics }) => [
      source,
      name,
      count(n),
      estimateCell(metrics[metric]!, decimal).replace('\n', ' '),
    ]),
  )
  return [
    title,
    paragraph(
      `The audit is repeated on the ${counted(shared.n, 'image')} that all of these sources label.`,
      shared.excluded > 0 && leftOut(shared),
    ),
    ...groupChart(
      `${metricTitle(metric)} by group under each source, with ${levelText(level)} intervals.`,
      bySource.map(({ source, audit }) => ({ name: source, audit })),
      metric,
    ),
    table(
      `The gap in ${METRICS[metric].words} under each source.`,
      ['Source', 'Gap', 'p', pair ? `${pair.a} minus ${pair.b}` : 'Clearest difference'],
      gaps.map(({ source, gap, pValue, difference }) => [
        source,
        estimateCell(gap, decimal),
        pText(pValue),
        estimateCell(difference, decimal),
      ]),
      [
        intervalNote(level),
        ...reasons(
          gaps.flatMap(({ source, gap, difference }) => [
            [source, gap],
            [source, difference],
          ]),
        ),
      ],
    ),
    ...(values.length > 0
      ? [
          table(
            `${metricTitle(metric)} by group under each source.`,
            ['Source', 'Group', 'Images', metricTitle(metric)],
            values,
            [intervalNote(level)],
          ),
        ]
      : []),
  ]
}

function drawBlocks(
  { draws: { reason, basis, spread } }: SensitivityFigures,
  audit: AuditFigures,
  { metric, level }: Focus,
): Block[] {
  const title = heading('Label sensitivity: drawn labels')
  if (!spread) return [title, paragraph(reason)]
  const { gap, highest, lowest } = audit.disparities[metric]!
  const { words } = METRICS[metric]
  return [
    title,
    paragraph(
      `Labels were drawn ${counted(spread.draws, 'time')} from ${basis}.`,
      "Images and outcomes stay fixed, so the spread is the labels' alone. Drawing does not undo the shrinking of a gap that noisy labels cause.",
    ),
    chart(
      `The gap in ${words} under drawn labels.`,
      { bins: spread.histogram, observed: gap.value },
      ({ bins, observed }, { gapHistogram }) => gapHistogram(bins, `Gap in ${words}`, observed),
    ),
    table(
      `The gap in ${words} under drawn labels.`,
      ['Over the draws', 'Value'],
      [
        ['Mean', decimal(spread.mean)],
        ['Standard deviation', decimal(spread.sd)],
        [`Central ${levelText(level)}`, `${decimal(spread.low)} to ${decimal(spread.high)}`],
        [`Share in which ${highest} stays above ${lowest}`, percent(spread.sameDirection)],
      ],
    ),
  ]
}

function correctionBlocks({ correction }: SensitivityFigures, audit: AuditFigures, { metric, level }: Focus): Block[] {
  const { reason, assumption, witnesses, gap, groups, fitPValue } = correction
  const title = heading('Label sensitivity: corrected for label noise')
  if (reason) return [title, paragraph('No correction was made.', reason)]
  const lines = groups.map(({ name, value }) => ({
    name,
    labelled: audit.groups.find((group) => group.name === name)!.metrics[metric]!,
    corrected: value,
  }))
  const all = [...lines, { name: 'The gap', labelled: audit.disparities[metric]!.gap, corrected: gap }]
  const caption = `${metricTitle(metric)} as labelled, and corrected for label noise`
  return [
    title,
    paragraph(
      `From the judgements of ${listed(witnesses.map(quoted))}, the corrected gap is ${estimateText(gap, decimal, level)}.`,
      `It rests on an assumption. ${assumption}`,
      fitPValue !== null &&
        `A test of the model's fit gives p = ${pText(fitPValue)}; a large p does not prove the assumption.`,
    ),
    ...intervalChart(
      `${caption}, with ${levelText(level)} intervals.`,
      lines.flatMap(({ name, labelled, corrected }) => [
        { name: `${name}, as labelled`, estimate: labelled },
        { name: `${name}, corrected`, estimate: corrected, current: true },
      ]),
      { measure: metricTitle(metric), format: decimal, span: [] },
    ),
    table(
      `${caption}.`,
      ['Group', 'As labelled', 'Corrected'],
      all.map(({ name, labelled, corrected }) => [
        name,
        estimateCell(labelled, decimal),
        estimateCell(corrected, decimal),
      ]),
      [intervalNote(level), ...reasons(all.map(({ name, corrected }) => [name, corrected]))],
    ),
  ]
}

const tippingBlocks = ({ tippingPoint: { message, count } }: SensitivityFigures): Block[] => [
  heading('Label sensitivity: the tipping point'),
  paragraph(message, !!count && "The relabellings are chosen knowing the model's errors, so this is a worst case."),
]

function sweepBlocks({ reason, bucketCounts, groupings }: SweepFigures, { metric, level }: Focus): Block[] {
  const title = heading('Label sensitivity: other groupings')
  if (reason) return [title, paragraph(reason)]
  const rows = groupings.map((swept) => ({ ...swept, name: swept.buckets.join(' | ') }))
  const hiding = rows.filter(({ hides }) => hides).length
  const { words } = METRICS[metric]
  return [
    title,
    paragraph(
      `The audit is repeated under ${counted(rows.length, 'grouping')} of the scale${bucketCounts ? `: those with ${listed(bucketCounts.map(String))} buckets` : ''}.`,
      `A gap is hidden by ${hiding === 0 ? 'none' : count(hiding)} of them, in that two categories which differ beyond chance share a bucket.`,
    ),
    ...intervalChart(
      `The gap in ${words} under each grouping, with ${levelText(level)} intervals. A triangle marks one that hides a gap${rows.some(({ audited }) => audited) ? ", and the band the audit's own" : ''}.`,
      rows.map(({ name, gap, audited, hides }) => ({
        name: hides ? `▲ ${name}` : name,
        estimate: gap,
        current: audited,
      })),
      { measure: `Gap in ${words}`, format: decimal, reference: 0 },
    ),
    table(
      `The gap in ${words} under each grouping, and the clearest difference that it merges away.`,
      ['Buckets', 'Gap', 'Hides'],
      rows.map(({ name, gap, audited, hides }) => [
        audited ? `${name} (audited)` : name,
        estimateCell(gap, decimal),
        hides ? `${hides.a} minus ${hides.b}: ${estimateCell(hides.difference, decimal)}` : '',
      ]),
      [
        `${intervalNote(level)} Those of the gaps are not adjusted for the number of groupings.`,
        ...reasons(rows.map(({ name, gap }) => [name, gap])),
      ],
    ),
  ]
}

export const sensitivityBlocks = (figures: SensitivityFigures, audit: AuditFigures, focus: Focus): Block[] => [
  ...sourceBlocks(figures, focus),
  ...drawBlocks(figures, audit, focus),
  ...correctionBlocks(figures, audit, focus),
  ...tippingBlocks(figures),
  ...sweepBlocks(figures.sweep, focus),
]
