// The rows that a section's figures come from. They alone hold keys, and are stored apart from the document.
import { type Term, UNKNOWN } from '@tonemark/core'
import type { GroupBy } from '../analysis/filter.types.ts'
import { groupUnits } from '../analysis/group-by.ts'
import { marksOf } from '../analysis/members.ts'
import type { TermName } from '../analysis/model-terms.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { distinctNames, unknownText } from '../exports/label-table.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import { panelRatings, Standing, standingName } from '../panels/panel-ratings.ts'
import type { Selection } from '../reliability/selection.ts'
import type { OutputRow } from '../tables/write-table.ts'
import { quoted } from './wording.ts'

/** Its first columns are `key` and `subject`, by which an erased subject's rows can be found. */
export interface InputTable {
  description: string
  /** What `key` names. */
  unit: Unit
  columns: string[]
  rowCount: number
  row(index: number): OutputRow
}

export interface InputColumn {
  name: string
  cell(position: number): string | null
}

async function keyColumns(snapshot: Snapshot, unit: Unit): Promise<InputColumn[]> {
  const [{ keys }, subjects] = [await snapshot.units(unit), await snapshot.units('SUBJECT')]
  const subjectOf = unit === 'IMAGE' ? await snapshot.subjectOfImage() : null
  return [
    { name: 'key', cell: (at) => keys[at]! },
    { name: 'subject', cell: (at) => subjects.keys[subjectOf ? subjectOf[at]! : at] ?? null },
  ]
}

export async function labelColumn(snapshot: Snapshot, unit: Unit, source: Source): Promise<InputColumn> {
  const labels = await (unit === 'IMAGE' ? snapshot.imageLabels(source) : snapshot.labels(source))
  const unknown = unknownText(source.scale)
  return {
    name: source.name,
    cell: (at) => (labels[at] === UNKNOWN ? unknown : (source.scale.categories[labels[at]!]?.value ?? null)),
  }
}

export async function groupColumn(
  snapshot: Snapshot,
  unit: Unit,
  by: GroupBy[],
  members: Int32Array,
): Promise<InputColumn> {
  const { names, groupOf } = await groupUnits(snapshot, unit, by, marksOf(members, snapshot.count(unit)))
  return { name: 'group', cell: (at) => names[groupOf[at]!] ?? null }
}

/** A model's terms, which have one entry for each of `members`. */
export function termColumns(members: Int32Array, terms: Term[], names: TermName[]): InputColumn[] {
  const placeOf = new Map(Array.from(members, (subject, place) => [subject, place]))
  return terms.map((term, at) => ({
    name: names[at]!.name,
    cell(subject) {
      const place = placeOf.get(subject)!
      return 'codes' in term ? names[at]!.levels![term.codes[place]!]! : String(term.values[place])
    },
  }))
}

/** A row for each member. */
export async function unitTable(
  snapshot: Snapshot,
  { description, unit, members }: { description: string; unit: Unit; members: Int32Array },
  values: InputColumn[],
): Promise<InputTable> {
  const columns = [...(await keyColumns(snapshot, unit)), ...values]
  return {
    description,
    unit,
    columns: distinctNames(columns.map(({ name }) => name)),
    rowCount: members.length,
    row: (index) => columns.map(({ cell }) => cell(members[index]!)),
  }
}

/** A row for each rating that the selected raters gave to the selected images, except in practice. */
export async function ratingsTable(
  selection: Selection,
  ofImage: InputColumn[] = [],
  ofRater: InputColumn[] = [],
): Promise<InputTable> {
  const { snapshot, panel, raters } = selection.question
  const { starts, rater, category, count, standing } = await panelRatings(snapshot, panel)
  const isSelected = marksOf(selection.raters.positions, raters.length)
  const [images, entries] = [new Int32Array(rater.length), new Int32Array(rater.length)]
  let rowCount = 0
  for (const image of selection.images.positions) {
    for (let at = starts[image]!; at < starts[image + 1]!; at++) {
      // An entry of a panel of counts has no rater.
      if (standing[at] === Standing.PRACTICE || isSelected[rater[at]!] === 0) continue
      images[rowCount] = image
      entries[rowCount++] = at
    }
  }
  const columns = [...(await keyColumns(snapshot, 'IMAGE')), ...ofImage]
  const unknown = unknownText(panel.scale)
  return {
    description: `The ratings of the panel ${quoted(panel.name)}`,
    unit: 'IMAGE',
    columns: [
      ...columns.map(({ name }) => name),
      'rater',
      'rating',
      'count',
      'standing',
      ...ofRater.map(({ name }) => name),
    ],
    rowCount,
    row(index) {
      const at = entries[index]!
      return [
        ...columns.map(({ cell }) => cell(images[index]!)),
        raters[rater[at]!]?.name ?? null,
        panel.scale.categories[category[at]!]?.value ?? unknown,
        String(count[at]),
        standingName(standing[at] as Standing).toLowerCase(),
        ...ofRater.map(({ cell }) => cell(rater[at]!)),
      ]
    },
  }
}
