// Synthetic audits with a planted truth, for tests and benchmarks.
import { randomNormal } from 'd3-random'
import type { Ratings } from '../consensus/ratings.ts'
import { seededRandom } from '../stats/resampling.ts'
import type { NoisyAudit } from './correction/noisy-audit.ts'

/**
 * How labels go wrong. Only `independent` meets the correction's assumption. In `badLight`, a fifth of the images tend
 * to look one group darker to every source, and in `badLightForModel` the model also errs twice as often as usual on
 * those. In `foldedTypes`, each group spans two types of a finer scale, on which sources read a position with noise.
 */
export type AuditWorld = 'independent' | 'badLight' | 'badLightForModel' | 'foldedTypes'

export interface AuditPlan {
  seed: number
  images?: number
  /** By true group. */
  shares?: number[]
  accuracies?: number[]
  /** For each true group, the chance of each label. */
  confusion?: number[][]
  sources?: number
  imagesPerSubject?: number
  /** The correlation between the outcomes of two images of one subject. */
  subjectCorrelation?: number
  /** Sources label each subject once, not each image. */
  labelsBySubject?: boolean
  world?: AuditWorld
}

export interface SyntheticAudit {
  groupCount: number
  /** Each image's true group. */
  group: Int16Array
  /** 1 where the model is right. */
  correct: Uint8Array
  /** For each source, each image's label. */
  labels: Int16Array[]
  /** Null with one image a subject. */
  subjectOf: Int32Array | null
}

export const DEFAULT_AUDIT_PLAN: Required<Omit<AuditPlan, 'seed'>> = {
  images: 15_000,
  shares: [0.52, 0.35, 0.13],
  accuracies: [0.92, 0.88, 0.84],
  confusion: [
    [0.88, 0.11, 0.01],
    [0.17, 0.75, 0.08],
    [0.03, 0.2, 0.77],
  ],
  sources: 3,
  imagesPerSubject: 1,
  subjectCorrelation: 0,
  labelsBySubject: false,
  world: 'independent',
}

const BADLY_LIT = 0.2
/** The chance that bad light misleads one source. */
const MISLED = 0.6
/** Times the group's error rate. Well-lit images make up for it, so that the planted accuracies hold. */
const ERRORS_IN_BAD_LIGHT = 2
const ERRORS_IN_GOOD_LIGHT = (1 - BADLY_LIT * ERRORS_IN_BAD_LIGHT) / (1 - BADLY_LIT)
/** In groups, so 0.6 of a type. */
const READING_NOISE = 0.3

export function syntheticAudit(given: AuditPlan): SyntheticAudit {
  const plan = { ...DEFAULT_AUDIT_PLAN, ...given }
  const { images, world, imagesPerSubject } = plan
  const random = seededRandom(plan.seed)
  const noise = randomNormal.source(random)(0, READING_NOISE)
  const darkest = plan.shares.length - 1
  const pick = (chances: number[]): number => {
    let left = random()
    return chances.findIndex((chance, at) => (left -= chance) < 0 || at === chances.length - 1)
  }
  const read = (truth: number, position: number, badlyLit: boolean): number => {
    if (world === 'foldedTypes') return Math.max(0, Math.min(darkest, Math.floor(position + noise())))
    return pick(plan.confusion[badlyLit && random() < MISLED ? Math.min(truth + 1, darkest) : truth]!)
  }

  const [group, correct] = [new Int16Array(images), new Uint8Array(images)]
  const labels = Array.from({ length: plan.sources }, () => new Int16Array(images))
  for (let first = 0; first < images; first += imagesPerSubject) {
    const truth = pick(plan.shares)
    const [position, subjectLuck] = [truth + random(), random()]
    for (let image = first; image < Math.min(first + imagesPerSubject, images); image++) {
      const badlyLit = (world === 'badLight' || world === 'badLightForModel') && random() < BADLY_LIT
      const errors = world !== 'badLightForModel' ? 1 : badlyLit ? ERRORS_IN_BAD_LIGHT : ERRORS_IN_GOOD_LIGHT
      const luck = random() ** 2 < plan.subjectCorrelation ? subjectLuck : random()
      group[image] = truth
      correct[image] = Number(luck >= errors * (1 - plan.accuracies[truth]!))
      for (const source of labels) {
        source[image] = plan.labelsBySubject && image > first ? source[first]! : read(truth, position, badlyLit)
      }
    }
  }
  const subjectOf = Int32Array.from(group.keys(), (image) => Math.floor(image / imagesPerSubject))
  return { groupCount: darkest + 1, group, correct, labels, subjectOf: imagesPerSubject > 1 ? subjectOf : null }
}

/** The sources' labels, with each source as a rater. */
export function ratingsOfSources({ groupCount, group, labels }: SyntheticAudit): Ratings {
  const rater = new Int32Array(group.length * labels.length).map((_, entry) => entry % labels.length)
  return {
    categories: groupCount,
    starts: new Int32Array(group.length + 1).map((_, image) => image * labels.length),
    rater,
    category: Int16Array.from(rater, (source, entry) => labels[source]![Math.floor(entry / labels.length)]!),
    count: new Int32Array(rater.length).fill(1),
  }
}

/** What `correctRates` takes, for accuracy by group. */
export function noisyAccuracyAudit(audit: SyntheticAudit): NoisyAudit {
  return {
    ratings: ratingsOfSources(audit),
    pool: Int32Array.from(audit.labels.keys()),
    outcome: Int32Array.from(audit.correct),
    outcomeCount: 2,
    subjectOf: audit.subjectOf,
    groups: Array.from({ length: audit.groupCount }, (_, bucket) => ({
      bucket,
      rates: [{ hits: [1], trials: [0, 1] }],
    })),
  }
}
