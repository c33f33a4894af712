// Short runs of `npm run bench -- score-verdict`.
import { expect, it } from 'vitest'
import { type LabelledPlan, labelledScores, scoreEvidence } from './synthetic-verdict.ts'

const KINDS = ['mated', 'nonMated'] as const
const PLANTED = [{}, { matedShift: -0.5, nonMatedShift: 0.4 }, { matedShift: -1, nonMatedShift: 0.8 }]
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

const runs = (count: number, plan: Omit<LabelledPlan, 'seed' | 'threshold'>) =>
  Array.from({ length: count }, (_, seed) => {
    const set = labelledScores({ ...plan, seed, threshold: 1.5 })
    const [fnmr, fmr] = KINDS.map((kind) => scoreEvidence(set, kind, { resamples: 100, seed, level: 0.95 }))
    return { fnmr: fnmr!, fmr: fmr!, truth: set.labelled.group }
  })

it('finds a planted differential under noisy labels, and corrects FNMR toward it', { timeout: 120_000 }, () => {
  const planted = runs(10, { subjects: 300, captures: 3, shifts: PLANTED })
  for (const rate of ['fnmr', 'fmr'] as const) {
    const verdicts = planted.map((run) => run[rate].verdict())
    expect(verdicts).not.toContain('NO_GAP_FOUND')
    expect(verdicts.filter((kind) => kind === 'HOLDS').length).toBeGreaterThanOrEqual(3)
  }
  const apart = (rates: ArrayLike<number>) => rates[2]! - rates[0]!
  const truly = mean(planted.map(({ fnmr, truth }) => apart(fnmr.rates(truth))))
  const plain = mean(planted.map(({ fnmr }) => apart(fnmr.rates(fnmr.labels[0]!))))
  const corrected = mean(planted.map(({ fnmr }) => apart(fnmr.corrected(false)!.values.map(({ value }) => value!))))
  expect(plain).toBeLessThan(0.9 * truly)
  expect(Math.abs(corrected - truly)).toBeLessThan(Math.abs(plain - truly) / 2)
})

it.each([false, true])(
  'almost never says that a fair matcher has a gap (labels by image: %s)',
  { timeout: 120_000 },
  (labelsByImage) => {
    const fair = runs(12, { subjects: 120, captures: 3, labelsByImage })
    const verdicts = fair.flatMap(({ fnmr, fmr }) => [fnmr.verdict(), fmr.verdict()])
    expect(verdicts.filter((kind) => kind === 'HOLDS').length).toBeLessThanOrEqual(1)
  },
)
