// Short runs of `npm run bench -- score-verdict`.
import { describe, expect, it } from 'vitest'
import { type LabelledPlan, labelledScores, scoreEvidence } from './synthetic-verdict.ts'

const KINDS = ['mated', 'nonMated'] as const
const PLANTED = [{}, { matedShift: -0.5, nonMatedShift: 0.4 }, { matedShift: -1, nonMatedShift: 0.8 }]
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

const seeds = (count: number) => [...Array(count).keys()]

function run(seed: number, plan: Omit<LabelledPlan, 'seed' | 'threshold'>) {
  const set = labelledScores({ ...plan, seed, threshold: 1.5 })
  const [fnmr, fmr] = KINDS.map((kind) => scoreEvidence(set, kind, { resamples: 100, seed, level: 0.95 }))
  return { fnmr: fnmr!, truth: set.labelled.group, verdicts: [fnmr!.verdict(), fmr!.verdict()] }
}

describe('a planted differential under noisy labels', () => {
  // Each run is made once, by the first test that needs it.
  const made: ReturnType<typeof run>[] = []
  const planted = (seed: number) => (made[seed] ??= run(seed, { subjects: 300, captures: 3, shifts: PLANTED }))
  const SEEDS = seeds(10)

  it.each(SEEDS)('is not ruled out in run %i', (seed) => {
    expect(planted(seed).verdicts).not.toContain('NO_GAP_FOUND')
  })

  it.each(KINDS)('holds in some runs, for %s comparisons', (kind) => {
    const holding = SEEDS.filter((seed) => planted(seed).verdicts[KINDS.indexOf(kind)] === 'HOLDS')
    expect(holding.length).toBeGreaterThanOrEqual(3)
  })

  it('is nearer the truth in the corrected FNMR', () => {
    const runs = SEEDS.map(planted)
    const apart = (rates: ArrayLike<number>) => rates[2]! - rates[0]!
    const truly = mean(runs.map(({ fnmr, truth }) => apart(fnmr.rates(truth))))
    const plain = mean(runs.map(({ fnmr }) => apart(fnmr.rates(fnmr.labels[0]!))))
    const corrected = mean(runs.map(({ fnmr }) => apart(fnmr.corrected(false)!.values.map(({ value }) => value!))))
    expect(plain).toBeLessThan(0.9 * truly)
    expect(Math.abs(corrected - truly)).toBeLessThan(Math.abs(plain - truly) / 2)
  })
})

it.each([false, true])(
  'a fair matcher almost never has a gap that holds (labels by image: %s)',
  { timeout: 120_000 },
  (labelsByImage) => {
    const verdicts = seeds(12).flatMap((seed) => run(seed, { subjects: 120, captures: 3, labelsByImage }).verdicts)
    expect(verdicts.filter((kind) => kind === 'HOLDS').length).toBeLessThanOrEqual(1)
  },
)
