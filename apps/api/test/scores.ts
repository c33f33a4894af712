// Puts a synthetic matcher's scores into a dataset, without going through a file.
import { type ScorePlan, syntheticScores } from '@tonemark/core'
import type { Platform } from '../src/platform/platform.ts'
import { type NewScoreSet, storeScores } from '../src/scores/store-scores.ts'
import { fakeJob, seed } from './seed.ts'

type Options = Partial<NewScoreSet> & { replace?: boolean }

/** By default as the similarities `m`. With `direction: 'DISTANCE'`, users see them negated. */
export async function seedScoreSet(
  platform: Platform,
  slug: string,
  { replace = false, ...set }: Options & Pick<NewScoreSet, 'samples' | 'scores'>,
) {
  const whole = { name: 'm', direction: 'SIMILARITY' as const, matedRule: 'the same subject', ...set }
  return storeScores(await fakeJob(platform, slug), whole, { dryRun: false, replace })
}

/** Keys sort as their numbers do, so positions in the dataset are those of the plan. */
export const subjectKey = (subject: number) => `s${String(subject).padStart(5, '0')}`
export const imageKey = (subject: number, capture: number) =>
  `${subjectKey(subject)}-${String(capture).padStart(2, '0')}`

/** With images, subjects and the subject attribute `group`: A, B and so on. Gives what it stored. */
export async function seedScores(platform: Platform, slug: string, plan: ScorePlan, options: Options = {}) {
  const sample = syntheticScores(plan)
  const samples = [...sample.subjectOf].map((subject, at) => ({
    name: imageKey(subject, at % plan.captures),
    isImage: true,
    subject: subjectKey(subject),
  }))
  await seedScoreSet(platform, slug, { algorithm: 'synthetic', samples, scores: sample.scores, ...options })
  const group = plan.groups.flatMap(({ subjects }, at) => Array<string>(subjects).fill(String.fromCharCode(65 + at)))
  await seed(platform, slug, { unit: 'SUBJECT', keys: group.map((_, at) => subjectKey(at)), attributes: { group } })
  return sample
}

/** Plain lists of similarities, which have no samples. */
export function seedScoreLists(
  platform: Platform,
  slug: string,
  lists: { mated: number[]; nonMated: number[] },
  options: Options = {},
) {
  const ofKind = (values: number[]) => ({
    similarity: Float64Array.from(values).sort(),
    probe: new Int32Array(),
    reference: new Int32Array(),
  })
  const scores = { mated: ofKind(lists.mated), nonMated: ofKind(lists.nonMated) }
  return seedScoreSet(platform, slug, { samples: [], scores, matedRule: 'the list that it came in', ...options })
}
