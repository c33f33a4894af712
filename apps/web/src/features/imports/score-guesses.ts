import type { ScoreFormat } from '../../generated/graphql.ts'
import type { Sample } from './guesses.ts'

const probe = /^(probe|query)|^(image|img|file|path|sample|subject|person)[\W_]?[1a]$/i
const reference = /^(ref|gallery|enrol|template)|^(image|img|file|path|sample|subject|person)[\W_]?[2b]$/i
const subject = /subject|person|identity|client/i
const score = /score|similarity|dist|cosine/i
const mated = /^(is[\W_]?)?(mated|genuine|same|match|label|target)/i

export interface ScoreColumns {
  /** Each is empty where nothing suggests a column. */
  probe: string
  reference: string
  score: string
  mated: string
  probeSubject: string
  referenceSubject: string
}

export function guessScoreColumns({ columns }: Sample): ScoreColumns {
  const side = (name: RegExp, ofSubject: boolean): string =>
    columns.find((column) => name.test(column) && subject.test(column) === ofSubject && !score.test(column)) ?? ''
  const [probeSubject, referenceSubject] = [side(probe, true), side(reference, true)]
  return {
    probe: side(probe, false),
    reference: side(reference, false),
    score: columns.find((column) => score.test(column)) ?? '',
    mated: columns.find((column) => mated.test(column)) ?? '',
    probeSubject: referenceSubject && probeSubject,
    referenceSubject: probeSubject && referenceSubject,
  }
}

/** Undefined for a file that does not look like scores. The preview gives headless files their usual column names. */
export function guessScoreFormat(sample: Sample): ScoreFormat | undefined {
  const { columns } = sample
  if (columns.includes('claimed_id') || columns.includes('bio_ref_subject_id')) return 'BOB'
  const guessed = guessScoreColumns(sample)
  if (!guessed.score) return undefined
  if (columns.length === 1) return 'LISTS'
  return guessed.probe && guessed.reference ? 'PAIRS' : undefined
}
