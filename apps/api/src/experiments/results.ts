import { EXPERIMENT_METRICS, groupedBy, metricTable } from '@tonemark/core'
import type { ExperimentResults } from './results.types.ts'
import type { Experiment, RunOutcome } from './stored-experiments.ts'

const NOTE =
  'The runs share data, since all seeds draw from the same images. The plain and paired t-tests therefore give too small a p; the corrected one allows for that. None is adjusted for the number of tests.'

/** Null until every arm of some seed is finished. */
export function resultsOf(
  { layout: { arms, groups }, design }: Experiment,
  runs: RunOutcome[],
): ExperimentResults | null {
  const whole = [...groupedBy(runs, ({ seed }) => seed)].filter(([, own]) => own.every(({ figures }) => figures))
  if (whole.length === 0) return null
  const figures = whole.map(([, own]) => own.map((run) => run.figures!))
  const tables = EXPERIMENT_METRICS.map((metric) => {
    const { cells, comparisons, ...gaps } = metricTable(figures, arms, design, metric)
    return {
      ...gaps,
      rows: cells.map((row, at) => ({
        arm: arms[at]!.name,
        cells: row.map((cell, group) => ({ group: groups[group]!.name, ...cell })),
      })),
      comparisons: comparisons.map(({ group, arm, baseline, ...tests }) => ({
        ...{ group: groups[group]!.name, arm: arms[arm]!.name, baseline: arms[baseline]!.name },
        ...tests,
      })),
    }
  })
  return { seeds: whole.map(([seed]) => seed), tables, note: NOTE }
}
