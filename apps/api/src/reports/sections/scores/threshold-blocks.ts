// The parts of a score analysis at the threshold that all groups share.
import { rate, score } from '@tonemark/charts/score-numbers'
import type { Estimate } from '@tonemark/core'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import { MAX_CHART_ROWS } from '../../figure-blocks.ts'
import { count, decimal, estimateCell, fixed, type Format, intervalNote, levelText, reasons } from '../../wording.ts'
import { MAX_PAIRED_GROUPS } from '../audit/figures.ts'
import type { GapFigures, PointFigures, ScoreFigures } from './figures.ts'
import { type Focus, rateCell, rateNote, rowsOf } from './score-wording.ts'

export function rateBlocks(point: PointFigures, { level }: Focus): Block[] {
  const rows = rowsOf(point)
  const drawn = point.groups.length > 0 && rows.length <= MAX_CHART_ROWS ? (['fmr', 'fnmr'] as const) : []
  return [
    heading(`Errors at the threshold ${score(point.threshold)}`),
    ...drawn.map((kind) =>
      chart(
        `${kind.toUpperCase()} by group, with ${levelText(level)} intervals.`,
        rows.map((row) => ({ name: row.name, estimate: row[kind], current: row.pooled })),
        (rows, { rateRows }) => rateRows(rows, kind.toUpperCase()),
      ),
    ),
    table(
      'False matches among the non-mated comparisons, and false non-matches among the mated.',
      ['Group', 'False matches', 'FMR', 'False non-matches', 'FNMR'],
      rows.map((row) => [
        ...[row.name, `${count(row.falseMatches)} of ${count(row.nonMated)}`, rateCell(row.fmr)],
        ...[`${count(row.falseNonMatches)} of ${count(row.mated)}`, rateCell(row.fnmr)],
      ]),
      [
        rateNote(level),
        ...reasons(
          rows.flatMap(({ name, fmr, fnmr }): [string, Estimate][] => [
            [name, fmr],
            [name, fnmr],
          ]),
        ),
      ],
    ),
  ]
}

type Measure = [name: string, estimate: Estimate, format: Format, parity: number]

const factor: Format = (value) => fixed(value, 2)

const gapMeasures = (name: string, { gap, ratio }: GapFigures): Measure[] => [
  [`Gap in ${name}`, gap, rate, 0],
  [`${name} ratio, lowest over highest`, ratio, decimal, 1],
]

export function differentialBlocks({ at, eerDisparity, groups }: ScoreFigures, { level, weight }: Focus): Block[] {
  if (groups.length === 0) return []
  const measures: Measure[] = [
    ...(['FMR', 'FNMR'] as const).flatMap((name): Measure[] => [
      ...gapMeasures(name, at.disparity[name]),
      [`${name}, max over geometric mean`, at.maxOverGeometricMean[name], factor, 1],
    ]),
    ['Fairness discrepancy rate', at.fairnessDiscrepancyRate, (value) => fixed(value, 4), 1],
    ['Inequity rate', at.inequityRate, factor, 1],
    ['GARBE', at.garbe, decimal, 0],
    ...gapMeasures('EER', eerDisparity),
  ]
  return [
    table(
      `Differentials. The fairness discrepancy rate, the inequity rate and GARBE give FMR the weight ${weight}. For EER, each group is at its own threshold.`,
      ['Measure', 'Value', 'At parity'],
      measures.map(([name, estimate, format, parity]) => [name, estimateCell(estimate, format), String(parity)]),
      [
        `${intervalNote(level)} Chance alone moves each measure from parity, so look first at whether a gap's interval misses zero.`,
        ...reasons(measures.map(([name, estimate]) => [name, estimate])),
      ],
    ),
  ]
}

export function matrixBlocks({ fmrMatrix }: PointFigures, { level }: Focus): Block[] {
  if (!fmrMatrix) return [paragraph(`FMR between groups is listed for at most ${MAX_PAIRED_GROUPS} groups.`)]
  if (fmrMatrix.length < 2) return []
  return [
    chart('FMR between groups. Darker is higher, on a logarithmic scale.', fmrMatrix, (cells, { fmrGrid }) =>
      fmrGrid(cells),
    ),
    table(
      'FMR between groups.',
      ['Probe', 'Reference', 'False matches', 'FMR'],
      fmrMatrix.map(({ probe, reference, falseMatches, nonMated, fmr }) => [
        probe,
        reference,
        `${count(falseMatches)} of ${count(nonMated)}`,
        rateCell(fmr),
      ]),
      [rateNote(level), ...reasons(fmrMatrix.map(({ probe, reference, fmr }) => [`${probe} with ${reference}`, fmr]))],
    ),
  ]
}
