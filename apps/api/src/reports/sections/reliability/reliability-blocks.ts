import type { Estimate } from '@tonemark/core'
import { type Block, heading, table } from '../../blocks.ts'
import { intervalChart } from '../../figure-blocks.ts'
import { count, counted, decimal, estimateCell, intervalNote, levelText, reasons } from '../../wording.ts'
import { MEASURES, type Measure, type Figures, type GroupFigures } from './figures.ts'

export function measureBlocks(categories: Figures, buckets: Figures, ordered: boolean, level: number): Block[] {
  const measures = (Object.keys(MEASURES) as Measure[]).filter((name) => ordered || !MEASURES[name].needsOrder)
  return [
    heading('Agreement among raters'),
    ...intervalChart(
      `Reliability on categories, with ${levelText(level)} intervals.`,
      measures.map((name) => ({ name: MEASURES[name].title, estimate: categories[name] })),
      { measure: 'Agreement', format: decimal, span: [0, 1] },
    ),
    table(
      `Reliability on ${counted(categories.n, 'image')}.`,
      ['Measure', 'On categories', 'On buckets'],
      measures.map((name) => [
        MEASURES[name].title,
        ...[categories, buckets].map((on) => estimateCell(on[name], decimal)),
      ]),
      [
        intervalNote(level),
        ...reasons(
          [categories, buckets].flatMap((on) =>
            measures.map((name): [string, Estimate] => [MEASURES[name].title, on[name]]),
          ),
        ),
      ],
    ),
  ]
}

export function groupBlocks(groups: GroupFigures[], title: string, alphaName: string, level: number): Block[] {
  return [
    heading(`By ${title}`),
    ...intervalChart(
      `${alphaName} on categories in each group, with ${levelText(level)} intervals.`,
      groups.map(({ name, alpha }) => ({ name, estimate: alpha })),
      { measure: alphaName, format: decimal, span: [0, 1] },
    ),
    table(
      'Reliability on categories in each group.',
      ['Group', 'Images', 'Exact agreement', alphaName, "Gwet's AC1"],
      groups.map(({ name, n, exact, alpha, ac1 }) => [
        name,
        count(n),
        ...[exact, alpha, ac1].map((figure) => estimateCell(figure, decimal)),
      ]),
      [
        intervalNote(level),
        ...reasons(groups.map(({ name, alpha }) => [name, alpha])),
        ...groups.flatMap(({ name, cautions }) => cautions.map(({ message }) => `${name}: ${message}`)),
      ],
    ),
  ]
}
