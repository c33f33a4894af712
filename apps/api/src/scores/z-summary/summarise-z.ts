// Table V of "Demographic Bias: A Challenge for Fingervein Recognition Systems?" (Drozdowski and others).
import { type ComparisonKind, zSummary } from '@tonemark/core'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import type { GroupBy } from '../../analysis/filter.types.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { Workload } from '../../analysis/workload.ts'
import { Refusal } from '../../platform/errors.ts'
import { listed, quoted } from '../../platform/wording.ts'
import { carriedCautions, sourceCautions } from '../../sources/source-cautions.ts'
import { readScoreQuestion, type ScoreQuestion } from '../analysis/question.ts'
import { scoreSetsOf } from '../score-sets.ts'
import { type SetPairs, setPairs } from './set-pairs.ts'
import { Z_LIMITS, type ZSummaryArgs } from './z-summary.args.ts'
import type { ZOfAttribute, ZSpread, ZSummary } from './z-summary.types.ts'

const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0)

function nameOf({ source, attribute, grouping, bins }: GroupBy): string {
  const detail = bins ? `cut at ${bins.join(', ')}` : grouping
  return `${source ?? attribute}${detail ? ` (${detail})` : ''}`
}

function spreadOver(sets: SetPairs[], kind: ComparisonKind): ZSpread {
  const pairs = sets.flatMap(({ set, pairs }) => pairs.map((pair) => ({ set, a: pair.a, b: pair.b, z: pair[kind] })))
  const summary = zSummary(pairs)
  if (summary) return { ...summary, reason: null }
  const reason =
    pairs.length === 0 ? 'No two groups have enough subjects.' : 'No two groups have such scores that vary.'
  return { pairs: 0, median: null, max: null, widest: null, reason }
}

function figuresOver(sets: SetPairs[]): Omit<ZOfAttribute, 'name' | 'sets'> {
  const exclusions = sets[0]!.exclusions
    .map(({ reason }, at) => ({ reason, count: total(sets.map(({ exclusions }) => exclusions[at]!.count)) }))
    .filter(({ count }) => count > 0)
  return {
    ...{ mated: spreadOver(sets, 'mated'), nonMated: spreadOver(sets, 'nonMated'), exclusions },
    n: total(sets.map(({ n }) => n)),
    excluded: total(exclusions.map(({ count }) => count)),
  }
}

function smallCaution(name: string, sets: SetPairs[], minGroupSize: number): Caution[] {
  const affected = sets.filter(({ small }) => small.length > 0)
  if (affected.length === 0) return []
  const groups = listed([...new Set(affected.flatMap(({ small }) => small))])
  const where = listed(affected.map(({ set }) => quoted(set)))
  const message = `Groups of ${quoted(name)} with fewer than ${minGroupSize} subjects are in no pair: ${groups}, in ${where}.`
  return [{ code: 'SMALL_GROUP', message }]
}

/** One for each set, with all of `each` as its `by`. */
export async function readZQuestions(
  snapshot: Snapshot,
  workload: Workload,
  args: ZSummaryArgs,
): Promise<ScoreQuestion[]> {
  const { each, where, minGroupSize } = args
  if (each.length === 0 || each.length > Z_LIMITS.attributes) {
    const message = `\`each\` takes 1 to ${Z_LIMITS.attributes} attributes or label sources.`
    throw new Refusal(each.length === 0 ? 'BAD_INPUT' : 'LIMIT_EXCEEDED', message, { field: 'each' })
  }
  const names = args.scores ?? (await scoreSetsOf(snapshot)).flatMap(({ name, samples }) => (samples > 0 ? name : []))
  if (names.length === 0)
    throw new Refusal('BAD_INPUT', 'The summary needs a score set that names its samples.', { field: 'scores' })
  const questions: ScoreQuestion[] = []
  for (const scores of new Set(names))
    questions.push(await readScoreQuestion(snapshot, workload, { scores, by: each, where, minGroupSize }))
  const work = each.length * total(questions.map(({ set }) => set.mated + set.nonMated))
  if (work > Z_LIMITS.comparisons) {
    const [asked, most] = [work, Z_LIMITS.comparisons].map((count) => count.toLocaleString('en'))
    const message = `The sets' comparisons, times the attributes, come to ${asked}, over the limit of ${most}. Ask for fewer attributes at a time.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field: 'each' })
  }
  return questions
}

export async function summariseZ(snapshot: Snapshot, workload: Workload, args: ZSummaryArgs): Promise<ZSummary> {
  const questions = await readZQuestions(snapshot, workload, args)
  const { by, where, minGroupSize } = questions[0]!
  const sources = await Promise.all(by.flatMap(({ source }) => (source == null ? [] : snapshot.source(source, 'each'))))
  const rows = by.map((one) => ({ one, name: nameOf(one), sets: [] as SetPairs[] }))
  // One set at a time, so that memory holds only its scores and each is read once.
  for (const question of questions)
    for (const { one, sets } of rows) sets.push(await setPairs({ ...question, by: [one] }))
  return {
    attributes: rows.map(({ name, sets }) => ({
      ...{ name, ...figuresOver(sets) },
      sets: sets.map((own) => ({ name: own.set, groups: own.groups, ...figuresOver([own]) })),
    })),
    skipped: args.scores ? [] : (await scoreSetsOf(snapshot)).flatMap(({ name, samples }) => (samples > 0 ? [] : name)),
    cautions: distinctCautions([
      ...sourceCautions(snapshot, sources),
      ...(await carriedCautions(snapshot, where)),
      ...rows.flatMap(({ name, sets }) => smallCaution(name, sets, minGroupSize)),
    ]),
  }
}
