// The figures under "Limits" in docs/biometric-scores.md.
import { figureSteps, type GroupScores, type ScoreFigure } from '@tonemark/core'
import { expect, it } from 'vitest'
import { MAX_STEPS } from '../../analysis/workload.ts'

const FMR: ScoreFigure = { name: 'errorRate', kind: 'nonMated', threshold: 0 }

function room(figure: ScoreFigure, nonMated: number): number {
  const group = { cells: { mated: new Uint16Array(10_000), nonMated: new Uint16Array(nonMated) } } as GroupScores
  return Math.floor(MAX_STEPS / figureSteps(group, figure, { resamples: 1000, seed: 1, level: 0.95 }))
}

it.each([
  { comparisons: 1_000_000, crossings: 70, rates: 250 },
  { comparisons: 18_000_000, crossings: 45, rates: 90 },
])('a request has room for the stated intervals of $comparisons comparisons', ({ comparisons, crossings, rates }) => {
  for (const [figure, stated] of [
    [{ name: 'eer' }, crossings],
    [{ name: 'fnmrAt', fmr: 0.001 }, crossings],
    [FMR, rates],
  ] as const) {
    expect(room(figure, comparisons)).toBeGreaterThanOrEqual(stated)
    expect(room(figure, comparisons)).toBeLessThan(1.1 * stated)
  }
})
