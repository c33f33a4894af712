import {
  type Consensus,
  type Convergence,
  type FitOptions,
  type OrdinalFit,
  stepsPerIteration,
  UNLABELLED,
  voteShares,
} from '@tonemark/core'
import { ratingsWith } from '../adjudication/cases.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { runInWorker, type Workload } from '../analysis/workload.ts'
import { panelRatings, ratingsVersion, Standing } from '../panels/panel-ratings.ts'
import type { Panel } from '../panels/panels.ts'
import { Refusal } from '../platform/errors.ts'
import { fitInput } from './fit-input.ts'
import { type Model, type ModelName, MODELS } from './models.ts'

/** Images times categories: each is a probability in memory. */
const MAX_PROBABILITIES = 100_000_000
/** Most fits converge in fewer. */
export const USUAL_ITERATIONS = 50

const TOO_LARGE = new Refusal(
  'LIMIT_EXCEEDED',
  'This is too much to fit in one request. Ask for one model at a time, or publish the panel, which runs as a job.',
)

export interface ConsensusChoice extends Omit<FitOptions, 'gold'> {
  model: ModelName
  gold?: Source
}

export interface PanelConsensus extends Consensus, Partial<Pick<OrdinalFit, 'raters' | 'typical'>> {
  /** At `image * categories + category`. Under a rule, they are the shares of the votes. */
  probabilities: Float32Array
  /** Null under a rule. */
  convergence: Convergence | null
  /** Those with a rating that the model learnt from. */
  goldImages: number
}

async function load(
  snapshot: Snapshot,
  panel: Panel,
  { model, gold: goldSource, ...options }: ConsensusChoice,
  workload?: Workload,
): Promise<PanelConsensus> {
  const how: Model = MODELS[model]
  if ('rule' in how) {
    const counted = await ratingsWith(snapshot, panel, Standing.COUNTED)
    return { ...how.rule(counted), probabilities: voteShares(counted), convergence: null, goldImages: 0 }
  }
  const { ratings, gold } = await fitInput(snapshot, panel, goldSource)
  const steps = stepsPerIteration(ratings, how.needsOrder) * (options.maxIterations ?? USUAL_ITERATIONS)
  const task = { name: how.fit, args: [ratings, { ...options, gold }] satisfies [unknown, unknown] }
  const fit = await (workload ? workload.run(task, steps, TOO_LARGE) : runInWorker(task))
  const { labels, tied, probabilities, convergence, raters, typical } = fit as Partial<OrdinalFit> & typeof fit
  let goldImages = 0
  const { starts, standing } = await panelRatings(snapshot, panel)
  for (let at = 0; at < labels.length; at++) {
    if (gold[at]! >= 0 && labels[at]! >= 0) goldImages++
    // A campaign's gold images teach the model, but are not among those that it labels.
    if (!panel.campaign || standing.subarray(starts[at], starts[at + 1]).includes(Standing.COUNTED)) continue
    labels[at] = UNLABELLED
    probabilities.fill(0, at * ratings.categories, (at + 1) * ratings.categories)
  }
  return { labels, tied, probabilities, convergence, raters, typical, goldImages }
}

/**
 * What a model makes of a panel's ratings, before any decision. The vectors are shared: never change one. A request
 * passes its `workload`, and a job none.
 */
export async function consensusOf(
  snapshot: Snapshot,
  panel: Panel,
  choice: ConsensusChoice,
  workload?: Workload,
): Promise<PanelConsensus> {
  if (snapshot.count('IMAGE') * panel.scale.categories.length > MAX_PROBABILITIES) {
    const most = MAX_PROBABILITIES.toLocaleString('en')
    throw new Refusal('LIMIT_EXCEEDED', `The dataset's images times the scale's categories must not pass ${most}.`)
  }
  const { model, gold, maxIterations, tolerance } = choice
  const key = `consensus ${[model, gold?.cacheKey, maxIterations, tolerance]} ${await ratingsVersion(snapshot, panel)}`
  return snapshot.cached(key, () => load(snapshot, panel, choice, workload))
}
