import { type Comparison, sortedScores } from '@tonemark/core'
import { storeScores } from '../scores/store-scores.ts'
import { Chance, clamp } from './chance.ts'
import { type DemoStep, wasStored } from './demo-step.ts'
import type { DemoImage, DemoSubject, Population } from './population.ts'

interface SimulatedMatcher {
  name: string
  direction: 'SIMILARITY' | 'DISTANCE'
  /** The rule in words, for its provenance. */
  rule: string
  /** The mean evidence for two pictures of one subject. That for two strangers is 0, and both have an SD of about 1. */
  separation(subject: DemoSubject): number
  /** Added to the evidence for two strangers. */
  confusion(a: DemoSubject, b: DemoSubject): number
  /** Its score for that evidence, negated if it is a distance. */
  similarity(evidence: number): number
}

/** 0 for types I and II, 1 for III and IV, and 2 for V and VI. */
const bucketOf = ({ tone }: DemoSubject): number => Math.ceil(clamp(Math.round(tone), 1, 6) / 2) - 1

const MATCHERS: SimulatedMatcher[] = [
  {
    name: 'synthetic-matcher',
    direction: 'SIMILARITY',
    rule: 'A differential is planted: on the generated types V and VI, mated scores are lower and non-mated scores higher.',
    separation: (subject) => [4.9, 4.7, 2.3][bucketOf(subject)]!,
    confusion: (a, b) => (bucketOf(a) === bucketOf(b) ? [0.1, 0.15, 0.8][bucketOf(a)]! : 0),
    similarity: (evidence) => 0.2 + 0.09 * evidence,
  },
  {
    name: 'synthetic-even-matcher',
    direction: 'DISTANCE',
    rule: 'It does equally well on every generated type.',
    separation: () => 3.8,
    confusion: () => 0,
    similarity: (evidence) => 0.035 * evidence - 0.46,
  },
]

/** Every pair of pictures, once. Part of the variance belongs to the subjects, so comparisons are not independent. */
function* compareAll(
  matcher: SimulatedMatcher,
  { subjects, images }: Population,
  chance: Chance,
): Generator<Comparison> {
  const traits = new Map(
    subjects.map((subject) => [subject, { own: chance.normal(0, 0.4), likeness: chance.normal(0, 0.2) }]),
  )
  const meanFor = ({ subject: a }: DemoImage, { subject: b }: DemoImage): number =>
    a === b
      ? matcher.separation(a) + traits.get(a)!.own
      : matcher.confusion(a, b) + traits.get(a)!.likeness + traits.get(b)!.likeness
  for (const [probe, image] of images.entries()) {
    for (const [reference, other] of images.slice(0, probe).entries()) {
      const similarity = Number(matcher.similarity(chance.normal(meanFor(image, other), 0.93)).toFixed(5))
      yield { probe, reference, similarity, mated: image.subject === other.subject }
    }
  }
}

export const scoreStep: DemoStep = async (job, population) => {
  for (const [at, matcher] of MATCHERS.entries()) {
    const { name, direction, rule } = matcher
    const title = `Generated the scores of ${name}`
    if (await wasStored(job, title)) continue
    const set = {
      ...{ name, direction, matedRule: 'the same subject' },
      note: `Synthetic scores, generated for the demo. No matcher saw the pictures. ${rule}`,
      samples: population.images.map(({ key, subject }) => ({ name: key, isImage: true, subject: subject.key })),
      scores: sortedScores(compareAll(matcher, population, new Chance(40 + at))),
    }
    await storeScores(job, set, { dryRun: false, replace: false }, { title })
  }
}
