import { type Consensus, majorityConsensus, medianConsensus, type Ratings, type Scale } from '@tonemark/core'
import { registerEnumType } from 'type-graphql'
import { Refusal } from '../platform/errors.ts'

export type Model = {
  description: string
  /** For provenance. */
  words: string
  /** What becomes of a tie, for provenance. */
  tie: string
  needsOrder: boolean
} & ({ rule(ratings: Ratings): Consensus } | { fit: 'ordinalConsensus' | 'dawidSkene' | 'pooledDawidSkene' })

const FIRST = 'took the first category'

/** The ways in which ratings become a label: a rule for one image's votes, or a model of the raters. */
export const MODELS = {
  ORDINAL: {
    description: "Learns each rater's shift along the scale and their noise. For ordered scales.",
    words: 'the ordinal model',
    tie: FIRST,
    needsOrder: true,
    fit: 'ordinalConsensus',
  },
  DAWID_SKENE: {
    description: "Learns each rater's confusion matrix, as Dawid and Skene did. It needs many ratings from each.",
    words: 'the Dawid-Skene model',
    tie: FIRST,
    needsOrder: false,
    fit: 'dawidSkene',
  },
  POOLED_DAWID_SKENE: {
    description: "The same, but a rater with few ratings is taken to be like the panel's others.",
    words: 'the pooled Dawid-Skene model',
    tie: FIRST,
    needsOrder: false,
    fit: 'pooledDawidSkene',
  },
  MEDIAN: {
    description: 'The lower median. For ordered scales.',
    words: 'the lower median',
    tie: 'took the lower category',
    needsOrder: true,
    rule: medianConsensus,
  },
  MAJORITY: {
    description: 'The category with the most ratings. A tie is unknown.',
    words: 'the majority',
    tie: 'published as unknown',
    needsOrder: false,
    rule: majorityConsensus,
  },
} satisfies Record<string, Model>
export type ModelName = keyof typeof MODELS

export const ConsensusModel = Object.fromEntries(Object.keys(MODELS).map((name) => [name, name])) as Record<
  ModelName,
  ModelName
>
registerEnumType(ConsensusModel, {
  name: 'ConsensusModel',
  description: "How an image's ratings become its label.",
  valuesConfig: MODELS,
})

export const plainModel = ({ ordered }: Scale): 'MEDIAN' | 'MAJORITY' => (ordered ? 'MEDIAN' : 'MAJORITY')
export const fittedModel = ({ ordered }: Scale): 'ORDINAL' | 'POOLED_DAWID_SKENE' =>
  ordered ? 'ORDINAL' : 'POOLED_DAWID_SKENE'

export function checkModel(scale: Scale, name: ModelName): ModelName {
  if (scale.ordered || !MODELS[name].needsOrder) return name
  throw new Refusal('BAD_INPUT', `${name} needs an ordered scale, and ${scale.name} is not.`, { field: 'model' })
}
