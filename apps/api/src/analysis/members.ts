import type { Unit } from '../generated/prisma/enums.ts'
import { select } from './filter.ts'
import type { Filter, GroupBy } from './filter.types.ts'
import { type Groups, groupUnits } from './group-by.ts'
import type { Snapshot } from './snapshot.ts'

export const UNGROUPED = 'No value'

export interface MemberGroup {
  name: string
  /** Marks the one group of units that have no value. */
  ungrouped: boolean
  members: Int32Array
}

/** The positions of the units that meet the filter, ascending. */
export async function selectMembers(snapshot: Snapshot, unit: Unit, filter?: Filter | null): Promise<Int32Array> {
  return positionsOf(await select(snapshot, unit, filter))
}

export function positionsOf(selected: Uint8Array): Int32Array {
  const members = new Int32Array(selected.length)
  let count = 0
  for (let at = 0; at < selected.length; at++) if (selected[at]) members[count++] = at
  return members.subarray(0, count)
}

export async function splitMembers(
  snapshot: Snapshot,
  unit: Unit,
  by: GroupBy[],
  members: Int32Array,
): Promise<MemberGroup[]> {
  return listGroups(await groupUnits(snapshot, unit, by, marksOf(members, snapshot.count(unit))), members)
}

/** 1 at each member's position. */
export function marksOf(members: Int32Array, length: number): Uint8Array {
  const marks = new Uint8Array(length)
  for (const member of members) marks[member] = 1
  return marks
}

/** Puts each member into exactly one group. No group is empty, and the ungrouped come last. */
export function listGroups({ names, groupOf }: Groups, members: Int32Array): MemberGroup[] {
  const lists = [...names, UNGROUPED].map((name) => ({ name, positions: [] as number[] }))
  for (const member of members) lists.at(groupOf[member]!)!.positions.push(member)
  return lists
    .map(({ name, positions }, at) => ({ name, ungrouped: at === names.length, members: Int32Array.from(positions) }))
    .filter((group) => group.members.length > 0)
}
