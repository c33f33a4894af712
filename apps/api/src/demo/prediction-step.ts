import type { ChangeColumn } from '../imports/change.ts'
import type { StoredScore } from '../predictions/prediction-sets.ts'
import { Chance, clamp } from './chance.ts'
import { type DemoStep, storeOnce } from './demo-step.ts'
import type { DemoImage, Diagnosis } from './population.ts'

const POSITIVE: Diagnosis[] = ['melanoma', 'keratosis']

interface SimulatedModel {
  name: string
  /** The rule in words, for its provenance. */
  rule: string
  /** How far apart it holds positives and negatives of a Fitzpatrick type, in standard deviations. */
  separation(type: number): number
}

const MODELS: SimulatedModel[] = [
  {
    name: 'baseline',
    rule: 'A gap is planted: it does well on the generated types I and II, less well on III and IV, and little better than chance on V and VI.',
    separation: (type) => [3, 2, 0.3][Math.ceil(type / 2) - 1]!,
  },
  { name: 'balanced', rule: 'It does equally well on every generated type.', separation: () => 2 },
]

/** The odds of both are those of a separation of 2, so `balanced` is calibrated, and `baseline` too sure of dark skin. */
function simulateScores(model: SimulatedModel, images: DemoImage[], chance: Chance): StoredScore[] {
  const share = images.filter(({ diagnosis }) => POSITIVE.includes(diagnosis)).length / images.length
  return images.map(({ diagnosis, tone }) => {
    const positive = POSITIVE.includes(diagnosis)
    const evidence = chance.normal(((positive ? 1 : -1) * model.separation(clamp(Math.round(tone), 1, 6))) / 2, 1)
    const odds = (share / (1 - share)) * Math.exp(2 * evidence)
    return [Number((odds / (1 + odds)).toFixed(4)), positive]
  })
}

export const predictionStep: DemoStep = (job, { images }) =>
  storeOnce(job, 'Generated synthetic predictions', () => {
    const chance = new Chance(20)
    const columns = MODELS.map((model): ChangeColumn => ({
      kind: 'predictions',
      set: {
        name: model.name,
        kind: 'SCORES',
        positive: POSITIVE,
        negative: [],
        note: `Synthetic scores, generated for the demo. No model saw the pictures. ${model.rule}`,
      },
      values: simulateScores(model, images, chance),
    }))
    return { unit: 'IMAGE', keys: images.map(({ key }) => key), columns }
  })
