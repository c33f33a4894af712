// How often each verdict is given, where the truth is planted: three noisy sources, and a gap of 0.080 or none.
import { syntheticAudit } from '../../packages/core/src/fairness/synthetic-audits.ts'
import { syntheticFinding, syntheticVerdict } from '../../packages/core/src/fairness/synthetic-verdict.ts'
import { isFound, type VerdictKind } from '../../packages/core/src/fairness/verdict.ts'
import type { Finding } from '../benchmark.ts'

const RUNS = 300
const FIRST_SEED = 1001
const RESAMPLES = 200
const MODELS = { planted: [0.92, 0.88, 0.84], fair: [0.9, 0.9, 0.9] }
const KINDS: VerdictKind[] = ['HOLDS', 'DEPENDS_ON_LABELS', 'NO_GAP_FOUND', 'TOO_LITTLE_DATA']

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

export default async function* verdict(): AsyncIterable<Finding> {
  for (const images of [300, 3000, 15_000]) {
    for (const [model, accuracies] of Object.entries(MODELS)) {
      const runs = Array.from({ length: RUNS }, (_, run) => {
        const resampling = { resamples: RESAMPLES, seed: FIRST_SEED + run, level: 0.95 }
        const audit = syntheticAudit({ seed: resampling.seed, images, accuracies })
        const withTrueGroups = isFound(syntheticFinding(audit, audit.group, resampling), resampling.level)
        return { kind: syntheticVerdict(audit, resampling), withTrueGroups }
      })
      const shares = KINDS.map((kind) => runs.filter((run) => run.kind === kind).length / RUNS)
      const budget =
        model === 'fair'
          ? { limit: 'HOLDS in at most 5%', met: shares[0]! <= 0.05 }
          : { limit: 'HOLDS in at least 80%', met: shares[0]! >= 0.8 }
      yield {
        what: `${images.toLocaleString('en')} images, ${model} model`,
        measured: KINDS.map((kind, at) => `${kind} ${percent(shares[at]!)}`).join(', '),
        // The size between the two only informs.
        budget: images === 3000 ? undefined : budget,
      }
      const found = runs.filter((run) => run.withTrueGroups).length / RUNS
      yield { what: '  a gap is found with the true groups', measured: percent(found) }
    }
  }
}
