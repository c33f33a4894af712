import { type Block, chart, heading, MAX_COLUMNS, table } from '../../blocks.ts'
import { countGrid, intervalChart } from '../../figure-blocks.ts'
import {
  count,
  counted,
  decimal,
  estimateCell,
  intervalNote,
  intervalText,
  levelText,
  percent,
  reasons,
  valueText,
} from '../../wording.ts'
import { MEASURES, type Measure, type AgreementFigures, type ShiftFigures, type GroupFigures } from './figures.ts'

export function agreementBlocks(
  figures: AgreementFigures,
  [a, b]: [string, string],
  ordered: boolean,
  level: number,
): Block[] {
  const measures = (Object.keys(MEASURES) as Measure[])
    .map((name) => ({ ...MEASURES[name], estimate: figures[name] }))
    .filter(({ needsOrder }) => ordered || !needsOrder)
  return [
    heading('Agreement'),
    table(
      `Agreement on ${counted(figures.n, figures.unit.toLowerCase())}.`,
      ['Measure', 'Value', `${levelText(level)} CI`],
      measures.map(({ title, estimate, format }) => [
        title,
        valueText(estimate, format),
        intervalText(estimate, format) ?? 'n/a',
      ]),
      reasons(measures.map(({ title, estimate }) => [title, estimate])),
    ),
    ...countGrid('Counts by category under each source.', {
      counts: figures.confusion,
      names: figures.categories,
      rowTitle: a,
      columnTitle: b,
    }),
  ]
}

export function shiftBlocks({ transitions, buckets, boundaries }: ShiftFigures, [a, b]: [string, string]): Block[] {
  const bar = (value: number, share: number | null): { value: number; text: string } => ({
    value,
    text: share === null ? count(value) : `${percent(share)} (${count(value)})`,
  })
  const rows = buckets.map(({ name, countA, shareA, countB, shareB }) => ({
    name,
    bars: [bar(countA, shareA), bar(countB, shareB)] satisfies [unknown, unknown],
  }))
  const distributions = 'The share in each bucket, under each source.'
  const crossings = boundaries.map(({ lower, upper, down, up }) => [`${lower} and ${upper}`, count(down), count(up)])
  return [
    heading('Bucket shift'),
    ...countGrid('Counts by bucket under each source.', {
      counts: transitions,
      names: buckets.map(({ name }) => name),
      rowTitle: a,
      columnTitle: b,
    }),
    ...(rows.length < MAX_COLUMNS
      ? [chart(distributions, { a, b, rows }, ({ a, b, rows }, { pairedBars }) => pairedBars([a, b], rows))]
      : []),
    table(
      distributions,
      ['Bucket', a, b],
      rows.map(({ name, bars }) => [name, ...bars.map(({ text }) => text)]),
    ),
    ...(crossings.length > 0
      ? [
          table(
            'Crossings of each boundary. A move of two buckets crosses twice.',
            ['Boundary between', `Lower under ${b}`, `Higher under ${b}`],
            crossings,
          ),
        ]
      : []),
  ]
}

export function groupBlocks(groups: GroupFigures[], title: string, level: number): Block[] {
  return [
    heading(`By ${title}`),
    ...intervalChart(
      `The share that changes bucket in each group, with ${levelText(level)} intervals.`,
      groups.map(({ name, movedShare }) => ({ name, estimate: movedShare })),
      { measure: 'Share that changes bucket', format: percent },
    ),
    table(
      'Agreement and bucket shift in each group.',
      ['Group', 'n', 'Exact agreement', "Cohen's kappa", 'Changes bucket'],
      groups.map(({ name, n, exact, kappa, movedShare }) => [
        name,
        count(n),
        estimateCell(exact, percent),
        estimateCell(kappa, decimal),
        estimateCell(movedShare, percent),
      ]),
      [
        intervalNote(level),
        ...reasons(groups.map(({ name, kappa }) => [name, kappa])),
        ...groups.flatMap(({ name, cautions }) => cautions.map(({ message }) => `${name}: ${message}`)),
      ],
    ),
  ]
}
