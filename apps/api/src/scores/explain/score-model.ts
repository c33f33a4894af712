// The rows and terms of a model of subjects' mean mated scores.
import { type Resampling, spreadOf, type Term, zScores } from '@tonemark/core'
import {
  type ModelSubjects,
  needReading,
  needValue,
  requireSubjects,
  withEverything,
} from '../../analysis/model-subjects.ts'
import { checkVaries, coefficientsOf, columnOf, type TermName, termOf } from '../../analysis/model-terms.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT, type Workload } from '../../analysis/workload.ts'
import { type Colours, coloursOf } from '../../colours/colours.ts'
import { subjectMeans } from '../../colours/means.ts'
import { Refusal } from '../../platform/errors.ts'
import { quoted } from '../../platform/wording.ts'
import { readScoreQuestion, type ScoreQuestion } from '../analysis/question.ts'
import { type ExplainArgs, MAX_TERMS } from './explain.args.ts'
import { type MatedMeans, matedMeans } from './mated-means.ts'

export const LIGHTNESS = 'lightness'

export interface ModelTerm extends TermName {
  /** As recorded. */
  raw: Term
  /** As fitted: a number is in standard deviations. */
  fitted: Term
  standardDeviation: number | null
  /** The subjects at each level of a factor. */
  sizes: { name: string; subjects: number }[]
}

export interface ScoreModel extends ModelSubjects, Pick<ScoreQuestion, 'snapshot' | 'workload' | 'set' | 'where'> {
  resampling: Resampling
  mated: MatedMeans
  /** One for each of `members`. */
  response: Float64Array
  /** Lightness comes first, if it is one. */
  terms: ModelTerm[]
  colours: Colours | null
  /** The label sources among the terms. */
  sourceNames: string[]
}

function checkTerms({ terms, lightness }: ExplainArgs): void {
  const field = 'terms'
  const names = [
    ...(lightness ? [LIGHTNESS] : []),
    ...(terms ?? []).flatMap(({ source, attribute }) => source ?? attribute ?? []),
  ]
  if (!lightness && !terms?.length) throw new Refusal('BAD_INPUT', 'Name at least one term, or `lightness`.', { field })
  if (terms && terms.length > MAX_TERMS)
    throw new Refusal('LIMIT_EXCEEDED', `\`terms\` takes at most ${MAX_TERMS} entries.`, { field })
  const twice = names.find((name, at) => names.indexOf(name) < at)
  if (twice !== undefined) throw new Refusal('BAD_INPUT', `Two terms are named ${quoted(twice)}.`, { field })
}

function modelTerm([raw, named]: [Term, TermName]): ModelTerm {
  if ('values' in raw) {
    const standardDeviation = spreadOf(raw.values.toSorted()).sd
    if (!Number.isFinite(standardDeviation))
      throw new Refusal('BAD_INPUT', `${quoted(named.name)} holds a number too large to square.`, { field: 'terms' })
    return { ...named, raw, fitted: { values: zScores(raw.values) }, standardDeviation, sizes: [] }
  }
  const sizes = named.levels!.map((name) => ({ name, subjects: 0 }))
  for (const code of raw.codes) sizes[code]!.subjects++
  return { ...named, raw, fitted: raw, standardDeviation: null, sizes }
}

export async function scoreModel(snapshot: Snapshot, workload: Workload, args: ExplainArgs): Promise<ScoreModel> {
  checkTerms(args)
  const { set, where, resampling } = await readScoreQuestion(snapshot, workload, args)
  if (set.samples === 0) {
    const message = `${quoted(set.name)} came as plain lists, which name no subjects, so nothing can explain its scores.`
    throw new Refusal('BAD_INPUT', message, { field: 'scores' })
  }
  const wanted = args.terms ?? []
  workload.chargeListing((wanted.length + 1) * (snapshot.count('IMAGE') + set.samples) * STEPS_TO_SORT_UNIT)
  const columns = await Promise.all(wanted.map((term) => columnOf(snapshot, term, 'terms')))
  const colours = args.lightness ? await coloursOf(snapshot, args.lightness, where, 'lightness') : null
  const means = colours && subjectMeans(colours, snapshot.count('SUBJECT'))
  const mated = await matedMeans(snapshot, workload, set, where)

  const subjects = withEverything(mated.sampled, [
    ['No mated comparison.', (subject) => mated.counts[subject]! > 0],
    ...(means ? [needReading(colours.name, means)] : []),
    ...columns.map(needValue),
  ])
  const gather = (values: Float64Array): Float64Array => Float64Array.from(subjects.members, (at) => values[at]!)
  requireSubjects(subjects, 1 + columns.length + (means ? 1 : 0))
  const found = columns.map((column) => termOf(column, subjects.members))
  if (means) {
    const values = checkVaries(gather(means.l), colours.name, 'lightness')
    found.unshift([{ values }, { name: LIGHTNESS, levels: null }])
  }
  const terms = found.map(modelTerm)
  requireSubjects(subjects, 1 + coefficientsOf(terms))
  return {
    ...{ snapshot, workload, set, where, resampling, mated, terms, colours, ...subjects },
    response: gather(mated.means),
    sourceNames: wanted.flatMap(({ source }) => source ?? []),
  }
}
