// Fair models whose groups differ in size and prevalence, as skin types do. All the data are synthetic.
import { randomNormal } from 'd3-random'
import { expect, it } from 'vitest'
import { seededRandom } from '../stats/resampling.ts'
import { gapOf } from './gap.ts'
import { auditIntervals } from './intervals.ts'
import type { Metric } from './metrics.ts'
import { scoredOutcomes } from './outcomes.ts'
import { permutationP } from './permutation.ts'
import { type AuditSample, auditSample, bySubject } from './sample.ts'

const RUNS = 100
/** Three standard errors above 5%. */
const MOST_ALARMS = 0.05 + 3 * Math.sqrt((0.05 * 0.95) / RUNS)
const SEPARATION = 1.5

/** Both classes score alike in every group. The scores are calibrated for a group whose prevalence is `assumed`. */
function scored(seed: number, sizes: number[], prevalences: number[], assumed: number[]): AuditSample {
  const random = seededRandom(seed)
  const noise = randomNormal.source(random)()
  const groupOf = Int32Array.from(sizes.flatMap((size, group) => Array<number>(size).fill(group)))
  const truth = Uint8Array.from(groupOf, (group) => Number(random() < prevalences[group]!))
  const score = Float64Array.from(groupOf, (group, image) => {
    const ratio = Math.exp(SEPARATION * (SEPARATION * (truth[image]! - 0.5) + noise()))
    return 1 / (1 + (1 / assumed[group]! - 1) / ratio)
  })
  const subjects = bySubject(groupOf.map(() => -1))
  return auditSample({ outcomes: scoredOutcomes(score, truth, 0.5), subjects }, groupOf, sizes.length, 10)
}

function alarms(metric: Metric, sampleOf: (seed: number) => AuditSample, runs = RUNS) {
  const shares = { interval: 0, p: 0 }
  for (let seed = 1; seed <= runs; seed++) {
    const [sample, resampling] = [sampleOf(seed), { resamples: 100, seed: -seed, level: 0.95 }]
    shares.interval += Number(gapOf(auditIntervals(sample, [metric], resampling)[0]!.differences).low > 0) / runs
    shares.p += Number(permutationP(sample, metric, resampling)! <= 0.05) / runs
  }
  return shares
}

const EVEN = [0.5, 0.5]

it.each<[Metric, string, number[], number[], number[]]>([
  ['AUC', 'positives are rare in one group', [200, 100], [0.5, 0.04], EVEN],
  ['SENSITIVITY', 'positives are rare in one group', [200, 100], [0.5, 0.04], EVEN],
  ['ECE', 'a small group has the harder cases', [400, 30], [0.05, 0.5], [0.05, 0.5]],
  ['BRIER', 'a group has ten subjects', [300, 10], EVEN, EVEN],
])('seldom finds a gap in %s where %s', (metric, _, ...plan) => {
  const { interval, p } = alarms(metric, (seed) => scored(seed, ...plan))
  expect(interval).toBeLessThan(MOST_ALARMS)
  expect(p).toBeLessThan(MOST_ALARMS)
})

it('still finds a group for which the model is badly calibrated', () => {
  const found = alarms('ECE', (seed) => scored(seed, [1500, 500], [0.5, 0.5], [0.5, 0.05]), 4)
  expect(found).toEqual({ interval: 1, p: 1 })
})

it('never puts a difference beyond 1', () => {
  const resampling = { resamples: 100, seed: 0, level: 0.999 }
  const { differences } = auditIntervals(scored(1, [100, 10], [0.5, 0.15], EVEN), ['SENSITIVITY'], resampling)[0]!
  expect(gapOf(differences).high).toBe(1)
})
