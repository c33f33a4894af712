// Attributes and label sources as the terms of a linear model that has a row for each subject.
import type { Factor, Term } from '@tonemark/core'
import { numberOf } from '../attributes/value-order.ts'
import { Refusal } from '../platform/errors.ts'
import { counted, quoted } from '../platform/wording.ts'
import type { GroupBy } from './filter.types.ts'
import { type Groups, groupsBy } from './group-by.ts'
import type { Snapshot } from './snapshot.ts'

export const MAX_LEVELS = 20

export interface TermName {
  name: string
  /** Null for a number. */
  levels: string[] | null
}

/** Each subject's value of an attribute or label source, before the model's subjects are known. */
export interface Column extends Groups {
  name: string
  /** The argument that an error blames. */
  field: string
  /** One for each of `names`, if it is taken as a number. */
  numbers: number[] | null
}

/** Unless `numeric` says, an attribute without bins is a number if most of its values, and at least three, are. */
export async function columnOf(
  snapshot: Snapshot,
  { numeric, ...by }: GroupBy & { numeric?: boolean | null },
  field: string,
): Promise<Column> {
  if (by.source != null) await snapshot.source(by.source, field)
  if (by.attribute != null) await snapshot.attribute(by.attribute, by.of, field)
  const groups = await groupsBy(snapshot, 'SUBJECT', by)
  const name = (by.source ?? by.attribute)!
  const plain = by.attribute != null && !by.bins
  if (numeric && !plain) {
    const message = `${quoted(name)} cannot be \`numeric\`: only an attribute without \`bins\` can.`
    throw new Refusal('BAD_INPUT', message, { field })
  }
  const numbers = groups.names.map(numberOf)
  const spelled = numbers.filter(Number.isFinite).length
  const asNumber = numeric ?? (plain && spelled > 2 && 2 * spelled > numbers.length)
  return { ...groups, name, field, numbers: asNumber ? numbers : null }
}

export function checkVaries(values: Float64Array, name: string, field: string): Float64Array {
  // Means of equal readings can differ by rounding.
  if (values.some((value) => Math.abs(value - values[0]!) > 1e-12 * Math.abs(value))) return values
  throw new Refusal(
    'BAD_INPUT',
    `${quoted(name)} is the same for every subject, so it cannot be a term of the model.`,
    { field },
  )
}

export function factorOf(
  { name, names, groupOf, field }: Column,
  members: Int32Array,
): [Factor, TermName & { levels: string[] }] {
  const occurring = [...new Set(members.map((subject) => groupOf[subject]!))].sort((a, b) => a - b)
  checkVaries(Float64Array.from(occurring), name, field)
  if (occurring.length > MAX_LEVELS) {
    const message = `${quoted(name)} has ${counted(occurring.length, 'value')} among these subjects, and a factor may have at most ${MAX_LEVELS}.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field })
  }
  return [
    { codes: members.map((subject) => occurring.indexOf(groupOf[subject]!)), levels: occurring.length },
    { name, levels: occurring.map((group) => names[group]!) },
  ]
}

export function termOf(column: Column, members: Int32Array): [Term, TermName] {
  const { name, numbers, groupOf, field } = column
  if (!numbers) return factorOf(column, members)
  const values = Float64Array.from(members, (subject) => numbers[groupOf[subject]!]!)
  return [{ values: checkVaries(values, name, field) }, { name, levels: null }]
}

/** Without the intercept. */
export const coefficientsOf = (terms: TermName[]): number =>
  terms.reduce((sum, { levels }) => sum + (levels?.length ?? 2) - 1, 0)

export const effectName = ({ name, levels }: TermName, level: number): string =>
  levels ? `${name}: ${levels[level]} against ${levels[0]}` : `${name}, per SD`
