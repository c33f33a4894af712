// How often each verdict is given on a matcher's FNMR and FMR, under three noisy sources, where the truth is planted.
import { labelledScores, scoreEvidence } from '../../packages/core/src/biometrics/sensitivity/synthetic-verdict.ts'
import { isFound, type VerdictKind } from '../../packages/core/src/fairness/verdict.ts'
import { normalTail } from '../../packages/core/src/stats/distributions.ts'
import type { Finding } from '../benchmark.ts'

const RUNS = 40
const FIRST_SEED = 1001
const RESAMPLES = 100
const [SUBJECTS, CAPTURES] = [400, 3]
/** Halfway between the means of the unshifted scores. */
const THRESHOLD = 1.5
const MATCHERS = {
  planted: [{}, { matedShift: -0.5, nonMatedShift: 0.4 }, { matedShift: -1, nonMatedShift: 0.8 }],
  fair: [],
}
const PLANTED_FNMR_GAP = normalTail(THRESHOLD - 1) - normalTail(THRESHOLD)
const RATES = { FNMR: 'mated', FMR: 'nonMated' } as const
const KINDS: VerdictKind[] = ['HOLDS', 'DEPENDS_ON_LABELS', 'NO_GAP_FOUND', 'TOO_LITTLE_DATA']

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
const percent = (flags: boolean[]): string => `${(100 * mean(flags.map(Number))).toFixed(0)}%`

export default async function* scoreVerdict(): AsyncIterable<Finding> {
  for (const [matcher, shifts] of Object.entries(MATCHERS)) {
    const runs = Array.from({ length: RUNS }, (_, run) => {
      const resampling = { resamples: RESAMPLES, seed: FIRST_SEED + run, level: 0.95 }
      const set = labelledScores({
        seed: resampling.seed,
        subjects: SUBJECTS,
        captures: CAPTURES,
        threshold: THRESHOLD,
        shifts,
      })
      return Object.values(RATES).map((kind) => {
        const evidence = scoreEvidence(set, kind, resampling)
        const rates = evidence.rates(evidence.labels[0]!)
        return {
          kind: evidence.verdict(),
          found: [set.labelled.labels[0]!, set.labelled.group].map((labels) => isFound(evidence.finding(labels), 0.95)),
          plain: rates[2]! - rates[0]!,
          corrected: evidence.corrected(true)?.differences.find(({ a, b }) => a === 0 && b === 2)?.estimate,
        }
      })
    })
    for (const [at, rate] of Object.keys(RATES).entries()) {
      const own = runs.map((run) => run[at]!)
      const holds = mean(own.map(({ kind }) => Number(kind === 'HOLDS')))
      yield {
        what: `${rate}, ${matcher} matcher`,
        measured: KINDS.map((wanted) => `${wanted} ${percent(own.map(({ kind }) => kind === wanted))}`).join(', '),
        budget:
          matcher === 'fair'
            ? { limit: 'HOLDS in at most 5%', met: holds <= 0.05 }
            : { limit: 'HOLDS in at least 80%', met: holds >= 0.8 },
      }
      const found = [0, 1].map((labels) => percent(own.map((run) => run.found[labels]!)))
      yield { what: '  a gap is found with one source, and with the true groups', measured: found.join(', ') }
      const fits = own.flatMap(({ corrected }) => corrected ?? [])
      if (fits.length === 0) continue
      const truth = matcher === 'fair' ? 0 : PLANTED_FNMR_GAP
      const means = [own.map(({ plain }) => plain), fits.map(({ value }) => -value!)].map((all) => mean(all).toFixed(3))
      const covered = percent(fits.map(({ low, high }) => low! <= -truth && -truth <= high!))
      yield {
        what: `  last group minus first, planted ${truth.toFixed(3)}`,
        measured: `one source ${means[0]}, corrected ${means[1]}, covered ${covered}, declined ${RUNS - fits.length}`,
      }
    }
  }
}
