import { addIntervals } from '../stats/bootstrap.ts'
import { type Estimate, noEstimate } from '../stats/estimate.ts'
import { groupedBy } from '../stats/grouped.ts'
import { wilsonInterval } from '../stats/intervals.ts'
import { DEFAULT_RESAMPLING, resampler, seededRandom, shuffle } from '../stats/resampling.ts'
import { fitColourModel, type LabelledEyes, pixelVotes } from './colour-model.ts'
import type { ColourSpace } from './spaces.ts'
import { decideColour, type VoteRules } from './votes.ts'

export interface SubjectEyes extends LabelledEyes {
  /** Photos with the same number are never on both sides of a split. */
  subject: number
  /** Those that a model may learn from, if they are not the ones that it is tested on. */
  trainingEyes?: Uint8Array[]
}

export interface EvaluationPlan {
  categories: number
  rules: VoteRules
  /** How many folds, each tested in turn. Null for the paper's single split, which tests a quarter. */
  folds: number | null
  seed: number
}

export interface SpaceEvaluation {
  space: ColourSpace
  /** Photos, by their label and then by the colour that they were given. */
  confusion: number[][]
  /** For each label, the share that was given its colour. */
  rates: Estimate[]
  meanRate: Estimate
}

const HOLD_OUT_FOLDS = 4

const bySubject = <Item extends { subject: number }>(items: Item[]): Item[][] => [
  ...groupedBy(items, ({ subject }) => subject).values(),
]

/**
 * Each photo's fold. Subjects are dealt out colour by colour, so each fold gets its share of a rare one. Those that a
 * model may learn from are dealt first, or one fold could take all the drawn regions of a colour.
 */
export function foldsOf(photos: Omit<SubjectEyes, 'eyes'>[], folds: number, seed: number): number[] {
  const onlyTested = (own: typeof photos): number => Number(own.every(({ trainingEyes }) => trainingEyes?.length === 0))
  const dealt = shuffle(bySubject(photos), seededRandom(seed)).sort(
    (a, b) => onlyTested(a) - onlyTested(b) || a[0]!.category - b[0]!.category,
  )
  const foldOf = new Map(dealt.map(([first], at) => [first!.subject, at % folds]))
  return photos.map(({ subject }) => foldOf.get(subject)!)
}

export const trainingPhotos = (photos: SubjectEyes[]): LabelledEyes[] =>
  photos.map(({ eyes, trainingEyes = eyes, category }) => ({ eyes: trainingEyes, category }))

interface Tested {
  subject: number
  category: number
  given: number
}

function summarise(tested: Tested[], categories: number, seed: number): Omit<SpaceEvaluation, 'space'> {
  const confusion = Array.from({ length: categories }, () => Array<number>(categories).fill(0))
  for (const { category, given } of tested) confusion[category]![given]!++
  const ofColour = confusion.map((_, colour) => bySubject(tested.filter(({ category }) => category === colour)))
  const rateOf = (subjects: Tested[][], times?: Int32Array): number => {
    let [right, all] = [0, 0]
    subjects.forEach((photos, at) => {
      all += (times?.[at] ?? 1) * photos.length
      right += (times?.[at] ?? 1) * photos.filter(({ category, given }) => category === given).length
    })
    return right / all
  }
  // A subject's photos are nearly one observation, so the interval counts subjects.
  const rates = ofColour.map((subjects): Estimate => {
    if (subjects.length === 0) return noEstimate('No photo of this colour was tested.')
    const value = rateOf(subjects)
    return { value, ...wilsonInterval(value * subjects.length, subjects.length), reason: null }
  })

  const present = ofColour.filter((subjects) => subjects.length > 0)
  const meanOf = (times: Int32Array[]): number =>
    present.reduce((sum, subjects, at) => sum + rateOf(subjects, times[at]), 0) / present.length
  const meanRate: Estimate = { value: meanOf([]), low: null, high: null, reason: null }
  const random = seededRandom(seed)
  const draws = present.map((subjects) => resampler(new Int32Array(subjects.length).fill(1), random))
  addIntervals([{ estimate: meanRate, evaluate: meanOf }], () => draws.map((draw) => draw()), DEFAULT_RESAMPLING)
  if (meanRate.low !== meanRate.high) return { confusion, rates, meanRate }
  const reason = "Every resample gives the same value. See each colour's interval."
  return { confusion, rates, meanRate: { ...meanRate, low: null, high: null, reason } }
}

/** Each tested photo is classified by a model that saw none of its subject's. */
export function evaluateSpace(photos: SubjectEyes[], space: ColourSpace, plan: EvaluationPlan): SpaceEvaluation {
  const foldOf = foldsOf(photos, plan.folds ?? HOLD_OUT_FOLDS, plan.seed)
  const tested = Array.from({ length: plan.folds ?? 1 }, (_, fold) => {
    const [training, test] = [false, true].map((held) => photos.filter((_, at) => (foldOf[at] === fold) === held))
    if (test!.length === 0) return []
    const model = fitColourModel(trainingPhotos(training!), plan.categories, space)
    return test!.map(({ subject, category, eyes }) => ({
      subject,
      category,
      given: decideColour(pixelVotes(model, eyes), plan.rules).category,
    }))
  })
  return { space, ...summarise(tested.flat(), plan.categories, plan.seed) }
}
