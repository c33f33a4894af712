import { Refusal } from '../platform/errors.ts'
import { listNames } from '../tables/column-names.ts'
import { classSpelling } from './class-column.ts'

export interface TruthValues {
  positive: string[]
  /** If there are any, a value that is neither is left out. Otherwise it is negative. */
  negative: string[]
}

const USUAL: TruthValues = { positive: ['1', 'true', 'yes'], negative: ['0', 'false', 'no'] }

export const spellings = (values: string[]): Set<string> => new Set(values.map(classSpelling))

function meaningsBy({ positive, negative }: TruthValues, texts: string[]): Map<string, boolean | null> {
  const [yes, no] = [spellings(positive), spellings(negative)]
  const meaningOf = (plain: string): boolean | null => yes.has(plain) || (no.size === 0 || no.has(plain) ? false : null)
  return new Map(texts.map((text) => [text, meaningOf(classSpelling(text))]))
}

/** The texts with this meaning. */
export const meaning = (meanings: Map<string, boolean | null>, wanted: boolean | null): string[] =>
  [...meanings.keys()].filter((text) => meanings.get(text) === wanted)

/**
 * Whether each of a column's distinct `texts` is positive, or null for one to leave out. `established` says that the
 * set has these positive values already, so that a further file may lack them.
 */
export function readTruth(
  column: string,
  texts: string[],
  named: TruthValues,
  established: boolean,
  warnings: string[],
): Map<string, boolean | null> {
  const values = `Its values are ${listNames(texts)}.`
  if (named.positive.length === 0) {
    const meanings = meaningsBy(USUAL, texts)
    if (meaning(meanings, null).length === 0) return meanings
    const message = `"${column}" is not all 0/1, true/false or yes/no, so name its positive values (--positive, or \`positive\` in the API). ${values}`
    throw new Refusal('BAD_INPUT', message, { field: 'positive' })
  }

  const present = spellings(texts)
  for (const field of established ? [] : (['positive', 'negative'] as const)) {
    const absent = named[field].filter((value) => !present.has(classSpelling(value)))
    if (absent.length === 0) continue
    const message = `"${column}" never has ${listNames(absent)}, named as ${field}. ${values}`
    if (absent.length === named[field].length) throw new Refusal('BAD_INPUT', message, { field })
    warnings.push(message)
  }
  const meanings = meaningsBy(named, texts)
  const negative = meaning(meanings, false)
  if (named.negative.length === 0 && spellings(negative).size > 1) {
    warnings.push(`All other values of "${column}" were taken as negative: ${listNames(negative)}.`)
  }
  return meanings
}
