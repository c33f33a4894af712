import { bucketIndexes, resolveGrouping } from '@tonemark/core'
import { numberOf, orderOf } from '../attributes/value-order.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import { Refusal } from '../platform/errors.ts'
import type { GroupBy } from './filter.types.ts'
import type { Snapshot, Values } from './snapshot.ts'

export const MAX_GROUPS = 500
const MAX_CROSSED = 4

/** Unit i is in the group `names[groupOf[i]]`, or in none where its entry is -1. */
export interface Groups {
  names: string[]
  groupOf: Int32Array
}

const refuse = (message: string): Refusal => new Refusal('BAD_INPUT', message, { field: 'by' })

function binned(dictionary: string[], edges: number[]): { names: string[]; groupOfCode: number[] } {
  if (edges.length === 0 || edges.length >= MAX_GROUPS || edges.some((edge, at) => at > 0 && edge <= edges[at - 1]!)) {
    throw refuse(`\`bins\` must be 1 to ${MAX_GROUPS - 1} rising numbers.`)
  }
  const from = edges.map((edge, at) => (at + 1 < edges.length ? `${edge} to <${edges[at + 1]}` : `${edge}+`))
  const binOf = (value: number): number => (Number.isNaN(value) ? -1 : edges.findLastIndex((edge) => edge <= value) + 1)
  return { names: [`<${edges[0]}`, ...from], groupOfCode: dictionary.map((value) => binOf(numberOf(value))) }
}

function distinct(dictionary: string[]): { names: string[]; groupOfCode: number[] } {
  const order = orderOf(dictionary)
  const groupOfCode = new Array<number>(order.length)
  order.forEach((code, group) => (groupOfCode[code] = group))
  return { names: order.map((code) => dictionary[code]!), groupOfCode }
}

/** A group for each value or, with edges, for each bin. */
export function groupsOfValues({ codes, dictionary }: Values, bins?: number[] | null): Groups {
  const { names, groupOfCode } = bins ? binned(dictionary, bins) : distinct(dictionary)
  return { names, groupOf: codes.map((code) => groupOfCode[code] ?? -1) }
}

async function groupsOfOne(snapshot: Snapshot, by: GroupBy): Promise<Groups & { unit: Unit }> {
  if (by.source != null && by.attribute == null && !by.bins) {
    const source = await snapshot.source(by.source, 'by')
    const grouping = resolveGrouping(source.scale, source.scale.groupings, by.grouping)
    const bucketOf = bucketIndexes(source.scale, grouping)
    const groupOf = Int32Array.from(await snapshot.labels(source), (label) => bucketOf[label] ?? -1)
    return { unit: source.unit, names: grouping.buckets.map(({ name }) => name), groupOf }
  }
  if (by.attribute != null && by.source == null && by.grouping == null) {
    const attribute = await snapshot.attribute(by.attribute, by.of, 'by')
    return { unit: attribute.unit, ...groupsOfValues(await snapshot.values(attribute), by.bins) }
  }
  throw refuse('Group either by `source`, with an optional `grouping`, or by `attribute`, with optional `bins`.')
}

/** Images take their subject's group. A subject takes that of its images, or none if they differ. */
async function carryOver(snapshot: Snapshot, groupOf: Int32Array, to: Unit): Promise<Int32Array> {
  const subjectOf = await snapshot.subjectOfImage()
  if (to === 'IMAGE') return subjectOf.map((subject) => groupOf[subject] ?? -1)
  const MIXED = -2
  const carried = new Int32Array(snapshot.count('SUBJECT')).fill(-1)
  subjectOf.forEach((subject, image) => {
    const group = groupOf[image]!
    if (subject >= 0 && group >= 0)
      carried[subject] = carried[subject] === -1 || carried[subject] === group ? group : MIXED
  })
  return carried.map((group) => Math.max(group, -1))
}

/** The combinations that occur, in order. */
function cross(outer: Groups, inner: Groups): Groups {
  const width = inner.names.length
  const pairs = Float64Array.from(outer.groupOf, (group, at) =>
    group < 0 || inner.groupOf[at]! < 0 ? -1 : group * width + inner.groupOf[at]!,
  )
  const occurring = [...new Set(pairs)].filter((pair) => pair >= 0).sort((a, b) => a - b)
  if (occurring.length > MAX_GROUPS) {
    const message = `That makes more than ${MAX_GROUPS} groups. Use \`bins\`, a filter or another attribute.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field: 'by' })
  }
  const groupOfPair = new Map(occurring.map((pair, group) => [pair, group]))
  return {
    names: occurring.map((pair) =>
      [outer.names[Math.floor(pair / width)] ?? [], inner.names[pair % width]].flat().join(' × '),
    ),
    groupOf: Int32Array.from(pairs, (pair) => groupOfPair.get(pair) ?? -1),
  }
}

/** Sorts the `selected` into the crossed groups of all `by`. Only groups that have a member are named. */
export async function crossGroups<By>(
  by: By[],
  selected: Uint8Array,
  groupsOf: (one: By) => Groups | Promise<Groups>,
): Promise<Groups> {
  if (by.length === 0 || by.length > MAX_CROSSED) throw refuse(`Group by 1 to ${MAX_CROSSED} things.`)
  let groups: Groups = { names: [], groupOf: Int32Array.from(selected, (chosen) => (chosen ? 0 : -1)) }
  for (const one of by) groups = cross(groups, await groupsOf(one))
  return groups
}

/** Every group of one `by`, whether it has a member or not. */
export async function groupsBy(snapshot: Snapshot, unit: Unit, by: GroupBy): Promise<Groups> {
  const { names, groupOf, unit: from } = await groupsOfOne(snapshot, by)
  return { names, groupOf: from === unit ? groupOf : await carryOver(snapshot, groupOf, unit) }
}

export function groupUnits(snapshot: Snapshot, unit: Unit, by: GroupBy[], selected: Uint8Array): Promise<Groups> {
  return crossGroups(by, selected, (one) => groupsBy(snapshot, unit, one))
}
