import { stepsPerIteration, voteShares } from '@tonemark/core'
import { USUAL_ITERATIONS } from '../../consensus/consensus.ts'
import { fittedModel, MODELS } from '../../consensus/models.ts'
import { storedProbabilities } from '../../consensus/probabilities.ts'
import { listed, quoted } from '../../platform/wording.ts'
import { isFromReadings } from '../../readings/derived-labels.ts'
import type { GapStudy } from './gap-study.ts'
import { categoryRatings, imagesRated, independentOf, onOwnScale } from './witnesses.ts'

/** With fewer images that have three ratings, a model cannot tell who errs. */
const IMAGES_TO_FIT = 100

export interface LabelProbabilities {
  /** At `row * categories + category`. All 0 where the label is certain. Empty if unknown. */
  probabilities: Float32Array
  /** Where they come from, in words. */
  basis: string | null
}

async function fromWitnesses(study: GapStudy): Promise<LabelProbabilities> {
  const witnesses = independentOf(onOwnScale(study))
  const ratings = await categoryRatings(study, witnesses)
  const names = listed(witnesses.map(({ name }) => quoted(name)))
  if (imagesRated(ratings, 2) === 0) return { probabilities: new Float32Array(), basis: null }
  if (imagesRated(ratings, 3) < IMAGES_TO_FIT) {
    return { probabilities: voteShares(ratings), basis: `the shares of the votes of ${names}` }
  }
  const { fit, needsOrder, words } = MODELS[fittedModel(study.source.scale)]
  const steps = stepsPerIteration(ratings, needsOrder) * USUAL_ITERATIONS
  const { probabilities } = await study.question.workload.run({ name: fit, args: [ratings] }, steps)
  return { probabilities, basis: `${words}, fitted to ${names}` }
}

async function load(study: GapStudy): Promise<LabelProbabilities> {
  const { source, panels, question, images } = study
  const size = source.scale.categories.length
  // The shares of an iris's pixels say how mixed its colour is, not how likely its label is.
  if (isFromReadings(source)) return fromWitnesses(study)
  const all = await storedProbabilities(question.snapshot, source)
  const stored = new Float32Array(all.length && images.length * size).map(
    (_, at) => all[images[Math.floor(at / size)]! * size + (at % size)]!,
  )
  if (!stored.some(Boolean)) return fromWitnesses(study)
  if (panels.every(({ name }) => source.derivedFrom.includes(name))) {
    return { probabilities: stored, basis: `the probabilities stored with ${quoted(source.name)}` }
  }
  const fitted = await fromWitnesses(study)
  // A label that was published without probabilities was decided by a curator or by experts, and stays as it is.
  for (let first = 0; first < stored.length; first += size) {
    if (!stored.subarray(first, first + size).some(Boolean)) fitted.probabilities.fill(0, first, first + size)
  }
  return fitted
}

/** The source's own, unless it has none or a further panel knows more. */
export const probabilitiesOf = (study: GapStudy): Promise<LabelProbabilities> =>
  study.cached('probabilities', () => load(study))
