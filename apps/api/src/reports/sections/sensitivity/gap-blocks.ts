// The text, tables and charts of label sensitivity, for a classifier's gap or a matcher's.
import type { Block as GroupsOfSource } from '@tonemark/charts/group-values'
import type { Notation } from '@tonemark/charts/notation'
import type { CheckResult, Estimate } from '@tonemark/core'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import { intervalChart, MAX_CHART_ROWS } from '../../figure-blocks.ts'
import {
  count,
  counted,
  estimateCell,
  estimateText,
  intervalNote,
  levelText,
  listed,
  percent,
  pText,
  quoted,
  reasons,
} from '../../wording.ts'
import type { GapSensitivityFigures, SweepFigures } from './gap-figures.ts'

/** How a gap is named and written. */
export interface GapWording {
  /** It starts each heading. */
  topic: string
  title: string
  /** The title as it stands within a sentence. */
  words: string
  /** What is repeated under other labels, what makes the errors, and what a group's n counts. */
  nouns: { analysis: string; maker: string; counted: string }
  notation: Notation
  level: number
}

interface Group {
  name: string
  ungrouped: boolean
  compared: boolean
  n: number
  metric: Estimate
}

/** The groups and their gap, under the source's own labels. */
export interface LabelledGap {
  groups: Pick<Group, 'name' | 'metric'>[]
  gap: Estimate
  highest: string | null
  lowest: string | null
}

export interface SourceRow {
  source: string
  groups: Group[]
  gap: Estimate
  pValue: number | null
  difference: Estimate
}

const RESULTS: Record<CheckResult, string> = { PASSED: 'Passed.', FAILED: 'Failed.', INCONCLUSIVE: 'Inconclusive.' }

export function verdictBlocks({ verdict: { message, checks } }: GapSensitivityFigures, prefix = ''): Block[] {
  // A verdict's first sentence stands alone, and holds no user's text.
  const end = message.indexOf('. ') + 1
  const facts = checks.map(({ name, result, message }): [string, string] => [name, `${RESULTS[result]} ${message}`])
  return [
    { kind: 'verdict', label: prefix + message.slice(0, end), text: message.slice(end + 1) },
    ...(facts.length > 0 ? [{ kind: 'facts', facts } as const] : []),
  ]
}

function sourceChart(rows: SourceRow[], { title, notation, level }: GapWording): Block[] {
  const blocks = rows.map(({ source, gap, groups }): GroupsOfSource => ({ name: source, gap, groups }))
  const lines = blocks.reduce((sum, { groups }) => sum + groups.length + 1.4, 0)
  if (lines > MAX_CHART_ROWS || blocks.every(({ groups }) => groups.length === 0)) return []
  const caption = `${title} by group under each source, with ${levelText(level)} intervals.`
  return [chart(caption, blocks, (blocks, { groupValues }) => groupValues(blocks, title, notation))]
}

/** `shared` says in words what the sources have in common. */
export function sourceBlocks(
  gaps: SourceRow[],
  shared: string,
  { pair }: GapSensitivityFigures,
  wording: GapWording,
): Block[] {
  const {
    topic,
    title,
    words,
    nouns,
    notation: { format },
    level,
  } = wording
  const top = heading(`${topic}: under each source`)
  if (gaps.length < 2) return [top, paragraph('No other label source was chosen.')]
  const values = gaps.flatMap(({ source, groups }) =>
    groups.map(({ name, n, metric }) => [source, name, count(n), estimateCell(metric, format).replace('\n', ' ')]),
  )
  return [
    top,
    paragraph(shared),
    ...sourceChart(gaps, wording),
    table(
      `The gap in ${words} under each source.`,
      ['Source', 'Gap', 'p', pair ? `${pair.a} minus ${pair.b}` : 'Clearest difference'],
      gaps.map(({ source, gap, pValue, difference }) => [
        source,
        estimateCell(gap, format),
        pText(pValue),
        estimateCell(difference, format),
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
          table(`${title} by group under each source.`, ['Source', 'Group', nouns.counted, title], values, [
            intervalNote(level),
          ]),
        ]
      : []),
  ]
}

function drawBlocks(
  { draws: { reason, basis, spread } }: GapSensitivityFigures,
  { gap, highest, lowest }: LabelledGap,
  { topic, words, notation, level }: GapWording,
): Block[] {
  const top = heading(`${topic}: drawn labels`)
  if (!spread) return [top, paragraph(reason)]
  const { format } = notation
  return [
    top,
    paragraph(
      `Labels were drawn ${counted(spread.draws, 'time')} from ${basis}.`,
      "The outcomes stay fixed, so the spread is the labels' alone. Drawing does not undo the shrinking of a gap that noisy labels cause.",
    ),
    chart(
      `The gap in ${words} under drawn labels.`,
      { bins: spread.histogram, observed: gap.value },
      ({ bins, observed }, { gapHistogram }) => gapHistogram(bins, `Gap in ${words}`, observed, notation),
    ),
    table(
      `The gap in ${words} under drawn labels.`,
      ['Over the draws', 'Value'],
      [
        ['Mean', format(spread.mean)],
        ['Standard deviation', format(spread.sd)],
        [`Central ${levelText(level)}`, `${format(spread.low)} to ${format(spread.high)}`],
        [`Share in which ${highest} stays above ${lowest}`, percent(spread.sameDirection)],
      ],
    ),
  ]
}

function correctionBlocks(
  { correction }: GapSensitivityFigures,
  own: LabelledGap,
  { topic, title, notation, level }: GapWording,
): Block[] {
  const { reason, assumption, witnesses, gap, groups, fitPValue } = correction
  const { format } = notation
  const top = heading(`${topic}: corrected for label noise`)
  if (reason) return [top, paragraph('No correction was made.', reason)]
  const lines = groups.map(({ name, value }) => ({
    name,
    labelled: own.groups.find((group) => group.name === name)!.metric,
    corrected: value,
  }))
  const all = [...lines, { name: 'The gap', labelled: own.gap, corrected: gap }]
  const caption = `${title} as labelled, and corrected for label noise`
  return [
    top,
    paragraph(
      `From the judgements of ${listed(witnesses.map(quoted))}, the corrected gap is ${estimateText(gap, format, level)}.`,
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
      { measure: title, ...notation, span: [] },
    ),
    table(
      `${caption}.`,
      ['Group', 'As labelled', 'Corrected'],
      all.map(({ name, labelled, corrected }) => [
        name,
        estimateCell(labelled, format),
        estimateCell(corrected, format),
      ]),
      [intervalNote(level), ...reasons(all.map(({ name, corrected }) => [name, corrected]))],
    ),
  ]
}

const tippingBlocks = (
  { tippingPoint: { message, count } }: GapSensitivityFigures,
  { topic, nouns }: GapWording,
): Block[] => [
  heading(`${topic}: the tipping point`),
  paragraph(
    message,
    !!count && `The relabellings are chosen knowing the ${nouns.maker}'s errors, so this is a worst case.`,
  ),
]

function sweepBlocks(
  { reason, bucketCounts, groupings }: SweepFigures,
  { topic, words, nouns, notation, level }: GapWording,
): Block[] {
  const top = heading(`${topic}: other groupings`)
  if (reason) return [top, paragraph(reason)]
  const rows = groupings.map((swept) => ({ ...swept, name: swept.buckets.join(' | ') }))
  const hiding = rows.filter(({ hides }) => hides).length
  const { format } = notation
  return [
    top,
    paragraph(
      `The ${nouns.analysis} is repeated under ${counted(rows.length, 'grouping')} of the scale${bucketCounts ? `: those with ${listed(bucketCounts.map(String))} buckets` : ''}.`,
      `A gap is hidden by ${hiding === 0 ? 'none' : count(hiding)} of them, in that two categories which differ beyond chance share a bucket.`,
    ),
    ...intervalChart(
      `The gap in ${words} under each grouping, with ${levelText(level)} intervals. A triangle marks one that hides a gap${rows.some(({ audited }) => audited) ? `, and the band the ${nouns.analysis}'s own` : ''}.`,
      rows.map(({ name, gap, audited, hides }) => ({
        name: hides ? `▲ ${name}` : name,
        estimate: gap,
        current: audited,
      })),
      { measure: `Gap in ${words}`, ...notation, reference: 0 },
    ),
    table(
      `The gap in ${words} under each grouping, and the clearest difference that it merges away.`,
      ['Buckets', 'Gap', 'Hides'],
      rows.map(({ name, gap, audited, hides }) => [
        audited ? `${name} (audited)` : name,
        estimateCell(gap, format),
        hides ? `${hides.a} minus ${hides.b}: ${estimateCell(hides.difference, format)}` : '',
      ]),
      [
        `${intervalNote(level)} Those of the gaps are not adjusted for the number of groupings.`,
        ...reasons(rows.map(({ name, gap }) => [name, gap])),
      ],
    ),
  ]
}

/** All that follows the comparison of sources. */
export const noiseBlocks = (figures: GapSensitivityFigures, labelled: LabelledGap, wording: GapWording): Block[] => [
  ...drawBlocks(figures, labelled, wording),
  ...correctionBlocks(figures, labelled, wording),
  ...tippingBlocks(figures, wording),
  ...sweepBlocks(figures.sweep, wording),
]
