// What rating chosen images again does to an accuracy gap, on synthetic audits of 15,000 images: to its spread under
// drawn labels, and to its bias. Also how long label sensitivity takes.
import { type AuditPlan, noisyAccuracyAudit } from '../../packages/core/src/fairness/synthetic-audits.ts'
import {
  type Labelled,
  STRATEGIES,
  type Strategy,
  syntheticRerating,
} from '../../packages/core/src/fairness/sensitivity/synthetic-rerating.ts'
import {
  auditIntervals,
  type AuditSample,
  correctRates,
  DEFAULT_RESAMPLING,
  drawnGaps,
  gapOf,
  blindInfluence,
  groupValues,
  influence,
  scoredOutcomes,
  seededRandom,
  tippingPoint,
  voteShares,
} from '../../packages/core/src/index.ts'
import type { Finding } from '../benchmark.ts'

const RESAMPLING = { ...DEFAULT_RESAMPLING, resamples: 200 }
const [SPREAD_RUNS, BIAS_RUNS] = [10, 100]
const SHARES = [0.01, 0.02, 0.05, 0.1, 0.2]
const BIAS_SHARE = 0.05
const MAX_BIAS = 0.005
const RATERS: Record<string, Partial<AuditPlan>> = {
  'even raters': {},
  'raters who see skin as lighter': {
    confusion: [
      [0.95, 0.04, 0.01],
      [0.3, 0.65, 0.05],
      [0.05, 0.5, 0.45],
    ],
  },
}
const MODELS = { 'Gap of 0.080': [0.92, 0.88, 0.84], 'Fair model': [0.88, 0.88, 0.88] }

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

function withError(values: number[]): string {
  const centre = mean(values)
  const error = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1))
  return `${centre.toFixed(4)} ± ${error.toFixed(4)}`
}

/** The lightest group's accuracy minus the darkest's. */
function difference(sample: AuditSample): number {
  const values = groupValues(sample, 'ACCURACY')
  return values[0]! - values.at(-1)!
}

function* spread(model: 'planted' | 'fitted'): Iterable<Finding> {
  const runs = Array.from({ length: SPREAD_RUNS }, (_, seed) => syntheticRerating({ seed }, model))
  const meanSd = (labelled: Labelled[]): number =>
    mean(
      labelled.map(
        ({ relabelling, probabilities }, seed) =>
          drawnGaps(relabelling, probabilities, 'ACCURACY', { ...RESAMPLING, seed })!.sd,
      ),
    )
  const before = meanSd(runs.map((run) => run.before))
  yield { what: `Standard deviation of the drawn gap, ${model} probabilities`, measured: before.toFixed(5) }
  for (const share of SHARES) {
    const strategies = Object.keys(STRATEGIES) as Strategy[]
    const left = new Map(
      strategies.map((strategy) => [strategy, meanSd(runs.map((run) => run.after(strategy, share))) / before]),
    )
    yield {
      what: `Left of it after rating ${100 * share}% again`,
      measured: [...left].map(([strategy, part]) => `${strategy} ${(100 * part).toFixed(0)}%`).join(', '),
      budget: {
        limit: 'less with either targeting than at random',
        met: Math.max(left.get('influence')!, left.get('blind')!) < left.get('random')!,
      },
    }
  }
}

function* bias(name: string, plan: Partial<AuditPlan> & { accuracies: number[] }): Iterable<Finding> {
  const planted = plan.accuracies[0]! - plan.accuracies.at(-1)!
  const arms = (['none', 'blind', 'influence'] as const).map((strategy) => ({
    strategy,
    runs: [] as { plain: number; missed: number; corrected: number; found: boolean }[],
  }))
  for (let seed = 0; seed < BIAS_RUNS; seed++) {
    const { audit, before, after } = syntheticRerating({ ...plan, seed }, 'fitted')
    const truth = difference({ ...before.relabelling.sample, groupOf: Int32Array.from(audit.group) })
    for (const { strategy, runs } of arms) {
      const { relabelling, ratings } = strategy === 'none' ? before : after(strategy, BIAS_SHARE)
      const { values } = correctRates({ ...noisyAccuracyAudit(audit), ratings }, null)
      const [intervals] = auditIntervals(relabelling.sample, ['ACCURACY'], { ...RESAMPLING, seed })
      const plain = difference(relabelling.sample)
      const corrected = (values[0]!.value ?? NaN) - (values.at(-1)!.value ?? NaN)
      runs.push({ plain, missed: plain - truth, corrected, found: gapOf(intervals!.differences).low > 0 })
    }
  }
  for (const { strategy, runs } of arms) {
    const corrected = runs.map((run) => run.corrected).filter((value) => !Number.isNaN(value))
    yield {
      what: `${name}, targeting ${strategy}`,
      measured: [
        `plain ${withError(runs.map((run) => run.plain))}`,
        `${Math.sqrt(mean(runs.map((run) => run.missed ** 2))).toFixed(4)} from the true labels' (RMS)`,
        `interval above 0 in ${runs.filter((run) => run.found).length} of ${runs.length}`,
        `corrected ${withError(corrected)} in ${corrected.length}`,
      ].join(', '),
      budget: {
        limit: `within ${MAX_BIAS} of the planted gap once corrected`,
        met: Math.abs(mean(corrected) - planted) <= MAX_BIAS,
      },
    }
  }
}

/** Of processor time. */
function secondsOf<Result>(work: () => Result): [string, Result] {
  const start = process.cpuUsage()
  const result = work()
  return [`${(process.cpuUsage(start).user / 1e6).toFixed(2)} s`, result]
}

/** Scores are made up to match the planted errors, with a third of the cases positive. */
function* speed(images: number): Iterable<Finding> {
  const { audit, before } = syntheticRerating({ seed: 0, images }, 'planted')
  const random = seededRandom(1)
  const truth = audit.correct.map(() => Number(random() < 1 / 3))
  const score = Float64Array.from(audit.correct, (correct, image) => {
    const margin = (correct ? Math.sqrt(random()) : -(random() ** 2)) / 2
    return truth[image] ? 0.5 + margin : 0.5 - margin
  })
  const sample = { ...before.relabelling.sample, outcomes: scoredOutcomes(score, truth, 0.5) }
  const relabelling = { ...before.relabelling, sample }
  const given = Uint8Array.from(voteShares(before.ratings), Math.ceil)
  for (const metric of ['ACCURACY', 'BALANCED_ACCURACY', 'AUC', 'ECE', 'BRIER'] as const) {
    const [tipping, point] = secondsOf(() => tippingPoint(relabelling, given, metric, 10)!)
    const times = Object.entries({
      '20 draws': () => drawnGaps(relabelling, before.probabilities, metric, { ...RESAMPLING, resamples: 20 }),
      influence: () => influence(relabelling, before.probabilities, metric),
      'blind influence': () => blindInfluence(relabelling, before.probabilities, metric),
    }).map(([name, work]) => `${name} ${secondsOf<unknown>(work)[0]}`)
    yield {
      what: `${metric} on ${images.toLocaleString('en')} images`,
      measured: [`tipping point ${point.count} (at least ${point.atLeast}) in ${tipping}`, ...times].join(', '),
    }
  }
}

export default async function* targeting(): AsyncIterable<Finding> {
  for (const model of ['planted', 'fitted'] as const) yield* spread(model)
  for (const [raters, noise] of Object.entries(RATERS)) {
    for (const [model, accuracies] of Object.entries(MODELS))
      yield* bias(`${model}, ${raters}`, { ...noise, accuracies })
  }
  for (const images of [15_000, 1_000_000]) yield* speed(images)
}
