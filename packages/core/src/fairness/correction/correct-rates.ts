// Rates by true group, where only noisy labels of the group are known. docs/noise-correction.md has the method.
import type { Convergence } from '../../consensus/latent-model.ts'
import { type Estimate, type Interval, noEstimate } from '../../stats/estimate.ts'
import { percentileInterval } from '../../stats/intervals.ts'
import type { Resampling } from '../../stats/resampling.ts'
import { tallyResampler } from '../../stats/tally.ts'
import { extremesOf, gapOf, marginalUpperEnd, simultaneousDifferences } from '../gap.ts'
import { acceleratedEm, type EmLimits } from './accelerated-em.ts'
import { type FitTest, openFitTest } from './fit-test.ts'
import { agreedBuckets, reasonAfterFit, reasonBeforeFit, REASONS } from './identification.ts'
import { type Curvature, curvatureAt, linearRefit } from './information.ts'
import { type JointModel, jointModel, logsOf, readPattern, startFromVotes } from './joint-model.ts'
import type { NoisyAudit, NoisyGroup } from './noisy-audit.ts'
import { forEachLabel, tallyPatterns } from './patterns.ts'
import { iterationsAllowed, refitsInFull } from './workload.ts'

export interface CorrectedRates {
  /** Why the correction is declined. Every estimate then has it too. */
  reason: string | null
  /** For each group. One without a value stays out of the gap. */
  values: Estimate[]
  /** Each bucket's share of the images, in truth. Empty if declined. */
  shares: number[]
  gap: Estimate
  /** Group a's value minus group b's, with simultaneous intervals. `a` and `b` are positions in `groups`, a before b. */
  differences: { a: number; b: number; estimate: Estimate }[]
  /** A small p says that the data contradict the model. Null without resampling, or without a spare degree of freedom. */
  fit: FitTest | null
  /** Null if declined before the fit. */
  convergence: Convergence | null
}

const FIT_TOLERANCE = 1e-9
const REFIT: EmLimits = { tolerance: 1e-5, maxIterations: 300 }
/** Fewer expected images than this are none. */
const MIN_TRIALS = 1

/** Reads a group's value from the parameters, or says why the fit gives it none. */
function groupReader(
  { patterns, classes, pseudoCounts }: JointModel,
  { expected }: Curvature,
  { bucket, rates }: NoisyGroup,
): ((parameters: Float64Array) => number) | string {
  const own = classes.indexOf(bucket)
  if (own < 0) return REASONS.noClass
  const locate = (cells: number[]): number[] =>
    cells.flatMap((cell) => (patterns.rowOfCell[cell]! >= 0 ? [patterns.rowOfCell[cell]! * classes.length + own] : []))
  const sum = (values: Float64Array, places: number[]): number => places.reduce((total, at) => total + values[at]!, 0)
  const located = rates.map(({ hits, trials }) => ({ hits: locate(hits), trials: locate(trials) }))
  if (located.some(({ trials }) => sum(expected, trials) - sum(pseudoCounts, trials) < MIN_TRIALS))
    return REASONS.noTrials
  return (parameters) =>
    located.reduce((mean, { hits, trials }) => mean + sum(parameters, hits) / sum(parameters, trials) / rates.length, 0)
}

function logLikelihoodPerRating({ patterns, classes }: JointModel, parameters: Float64Array): number {
  const [logs, chances] = [logsOf(parameters), new Float64Array(classes.length)]
  let [sum, ratings] = [0, 0]
  patterns.tally.counts.forEach((images, pattern) => {
    sum += images * readPattern(patterns, logs, pattern, chances)
    forEachLabel(patterns, pattern, (_matrix, _label, times) => (ratings += images * times))
  })
  return sum / ratings
}

/** Fits the model to each resample of the subjects. `replicates` holds `round * groups + group`. */
function bootstrap(
  model: JointModel,
  fitted: Float64Array,
  curvature: Curvature,
  valuesOf: (parameters: Float64Array) => number[],
  { resamples, seed }: Resampling,
): { replicates: Float64Array; fit: FitTest | null } {
  const resample = tallyResampler(model.patterns.tally, seed)
  const inFull = refitsInFull(model.patterns.rows.length, model.classes.length)
  const test = openFitTest(model, fitted)
  const replicates: number[] = []
  for (let round = 0; round < resamples; round++) {
    const counts = resample()
    const refit = inFull
      ? acceleratedEm(model, counts, fitted, REFIT).parameters
      : linearRefit(model, fitted, curvature, counts)
    replicates.push(...valuesOf(refit))
    test?.add(refit, counts)
  }
  return { replicates: Float64Array.from(replicates), fit: test?.conclude() ?? null }
}

const estimateOf = (value: number, interval: Interval | null): Estimate => ({
  value,
  low: interval?.low ?? null,
  high: interval?.high ?? null,
  reason: null,
})

/** `values` is NaN for a group that stays out. */
function compareGroups(
  values: Float64Array,
  replicates: Float64Array | null,
  level: number,
): Pick<CorrectedRates, 'gap' | 'differences'> {
  const extremes = extremesOf(values)
  if (!extremes) return { gap: noEstimate(REASONS.oneGroup), differences: [] }
  const pairs = simultaneousDifferences(values, replicates ?? new Float64Array(), level)
  const within = ({ low, high }: Interval): Interval => ({ low: Math.max(low, -1), high: Math.min(high, 1) })
  return {
    gap: estimateOf(
      extremes.gap,
      replicates && within({ low: gapOf(pairs).low, high: marginalUpperEnd(values, replicates, level) }),
    ),
    differences: pairs.map((pair) => ({
      a: pair.a,
      b: pair.b,
      estimate: estimateOf(pair.value, replicates && within(pair)),
    })),
  }
}

export function correctRates(audit: NoisyAudit, resampling: Resampling | null): CorrectedRates {
  let convergence: Convergence | null = null
  const decline = (reason: string): CorrectedRates => {
    const values = audit.groups.map(() => noEstimate(reason))
    return { reason, values, shares: [], gap: noEstimate(reason), differences: [], fit: null, convergence }
  }

  const patterns = tallyPatterns(audit)
  const classes = agreedBuckets(patterns)
  const unfit = reasonBeforeFit(patterns, classes)
  if (unfit) return decline(unfit)

  const model = jointModel(patterns, classes)
  const { parameters, converged, iterations } = acceleratedEm(model, patterns.tally.counts, startFromVotes(model), {
    tolerance: FIT_TOLERANCE,
    maxIterations: iterationsAllowed(patterns.rows.length, classes.length),
  })
  convergence = { converged, iterations, logLikelihood: logLikelihoodPerRating(model, parameters) }
  if (!converged) return decline(REASONS.noConvergence)
  const curvature = curvatureAt(model, parameters)
  if (!curvature) return decline(REASONS.singular)
  const unidentified = reasonAfterFit(model, parameters, curvature)
  if (unidentified) return decline(unidentified)

  const readers = audit.groups.map((group) => groupReader(model, curvature, group))
  const valuesOf = (fit: Float64Array): number[] => readers.map((read) => (typeof read === 'string' ? NaN : read(fit)))
  const values = Float64Array.from(valuesOf(parameters))
  const { replicates = null, fit = null } = resampling
    ? bootstrap(model, parameters, curvature, valuesOf, resampling)
    : {}
  const level = resampling?.level ?? 0
  return {
    reason: null,
    values: readers.map((read, group) => {
      if (typeof read === 'string') return noEstimate(read)
      const own = replicates?.filter((_, at) => at % readers.length === group)
      return estimateOf(values[group]!, own ? percentileInterval(own, level) : null)
    }),
    shares: Array.from({ length: patterns.buckets }, (_, bucket) =>
      classes.includes(bucket) ? parameters[classes.indexOf(bucket)]! : 0,
    ),
    ...compareGroups(values, replicates, level),
    fit,
    convergence,
  }
}
