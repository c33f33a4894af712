// The parts of a score analysis that need no shared threshold.
import { rate, roundRate, score } from '@tonemark/charts/score-numbers'
import type { Estimate } from '@tonemark/core'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import { count, decimal, estimateCell, fixed, intervalNote, reasons } from '../../wording.ts'
import { MAX_PAIRED_GROUPS } from '../audit/figures.ts'
import type { ScoreFigures } from './figures.ts'
import { drawnRows, type Focus, rateCell, rateNote, rowsOf } from './score-wording.ts'

/** More do not fit a printed page, or cannot be told apart. */
const MAX_DRAWN_GROUPS = 12

const orNone = (value: number | null, format: (value: number) => string): string =>
  value === null ? 'n/a' : format(value)

const named = (name: string, estimates: Estimate[]): [string, Estimate][] => estimates.map((one) => [name, one])

export function distributionBlocks(figures: ScoreFigures, { distance }: Focus): Block[] {
  const rows = rowsOf(figures)
  const drawn = drawnRows(rows, MAX_DRAWN_GROUPS).map(({ name, mated, nonMated }) => ({ name, mated, nonMated }))
  return [
    heading('Scores'),
    chart(
      "Score distributions. A bar is a share of its row's mated or non-mated comparisons, and each kind has its own height scale.",
      { rows: drawn, distance, threshold: figures.at.threshold },
      (data, { scoreDistributions }) => scoreDistributions(data),
    ),
    table(
      `Mated and non-mated ${distance ? 'distances' : 'similarities'}.`,
      ['Group', 'Subjects', 'Mated', 'Mean', 'SD', 'Non-mated', 'Mean', 'SD'],
      rows.map(({ name, subjects, mated, nonMated }) => [
        ...[name, orNone(subjects, count)],
        ...[mated, nonMated].flatMap((kind) => [count(kind.count), orNone(kind.mean, score), orNone(kind.sd, score)]),
      ]),
    ),
  ]
}

export function zBlocks({ zPairs }: ScoreFigures): Block[] {
  if (!zPairs) return [paragraph(`Z is listed for at most ${MAX_PAIRED_GROUPS} groups.`)]
  if (zPairs.length === 0) return []
  return [
    table(
      "Z: the distance between two groups' mean scores, over the root of their summed variances.",
      ['Pair', 'Z of mated scores', 'Z of non-mated scores'],
      zPairs.map(({ a, b, mated, nonMated }) => [`${a} and ${b}`, orNone(mated, decimal), orNone(nonMated, decimal)]),
      ['Z is an effect size, not a test. It does not grow with the number of comparisons.'],
    ),
  ]
}

function targetBlocks(figures: ScoreFigures, level: number): Block[] {
  const targets = figures.overall.fnmrAt.map(({ fmr }) => `At FMR ${roundRate(fmr)}`)
  if (targets.length === 0) return []
  const rows = rowsOf(figures).map(({ name, fnmrAt }) => ({ name, rates: fnmrAt.map(({ fnmr }) => fnmr) }))
  return [
    table(
      'FNMR, with each row at the threshold that holds its own FMR to the target.',
      ['Group', ...targets],
      rows.map(({ name, rates }) => [name, ...rates.map(rateCell)]),
      [rateNote(level), ...reasons(rows.flatMap(({ name, rates }) => named(name, rates)))],
    ),
  ]
}

export function curveBlocks(figures: ScoreFigures, { level }: Focus): Block[] {
  const [rows, rates] = [rowsOf(figures), rowsOf(figures.at)]
  const all = rows.map(({ name, pooled, curve }, at) => {
    const [fmr, fnmr] = [rates[at]!.fmr.value, rates[at]!.fnmr.value]
    return { name, pooled, points: curve, marked: fmr === null || fnmr === null ? undefined : { fmr, fnmr } }
  })
  const curves = drawnRows(all, MAX_DRAWN_GROUPS)
  const marks = 'Dots mark the shared threshold; a hollow one lies off the chart.'
  return [
    heading('Errors over all thresholds'),
    chart(
      `DET curves, on normal-deviate axes. Lower is better, and the dotted line is where FMR equals FNMR. ${marks}`,
      curves,
      (curves, { detPlot }) => detPlot(curves),
    ),
    chart(`ROC curves. Higher is better. ${marks}`, curves, (curves, { rocPlot }) => rocPlot(curves)),
    table(
      'd′ and the EER, with each row at its own threshold.',
      ['Group', 'd′', 'EER', 'Its threshold'],
      rows.map(({ name, dPrime, eer, eerThreshold }) => [
        name,
        estimateCell(dPrime, (value) => fixed(value, 2)),
        rateCell(eer),
        orNone(eerThreshold, score),
      ]),
      [rateNote(level), ...reasons(rows.flatMap(({ name, eer, dPrime }) => named(name, [eer, dPrime])))],
    ),
    ...targetBlocks(figures, level),
  ]
}

export function identificationBlocks(figures: ScoreFigures, { level }: Focus): Block[] {
  const overall = figures.overall.identification
  if (!overall?.probes) return []
  const rows = rowsOf(figures).map(({ name, pooled, identification }) => ({ name, pooled, ...identification! }))
  const curves = drawnRows(rows, MAX_DRAWN_GROUPS).map(({ name, pooled, cmc }) => ({ name, pooled, points: cmc }))
  return [
    heading('Identification'),
    chart('CMC curves: the share of probes whose mate is at each rank or better.', curves, (curves, { cmcPlot }) =>
      cmcPlot(curves),
    ),
    table(
      "Closed-set identification of each group's probes, among the references of all groups.",
      ['Group', 'Probes', 'Left out, without a mate', 'Candidates', ...overall.ranks.map(({ k }) => `Rank ${k}`)],
      rows.map(({ name, probes, probesWithoutMate, candidates, ranks }) => [
        ...[name, ...[probes, probesWithoutMate, candidates].map(count)],
        ...ranks.map((rank) => estimateCell(rank.rate, rate)),
      ]),
      [
        intervalNote(level),
        ...overall.cautions.map(({ message }) => message),
        ...reasons(
          rows.flatMap(({ name, ranks }) =>
            named(
              name,
              ranks.map(({ rate }) => rate),
            ),
          ),
        ),
      ],
    ),
  ]
}
