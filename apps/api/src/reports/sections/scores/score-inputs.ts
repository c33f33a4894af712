import type { Source } from '../../../analysis/snapshot.ts'
import { distinctNames } from '../../../exports/label-table.ts'
import type { GroupedScores } from '../../../scores/analysis/grouped-scores.ts'
import { samplesOf } from '../../../scores/load-scores.ts'
import { type InputTable, labelColumn } from '../../input-tables.ts'
import { quoted } from '../../wording.ts'

/** A row for each sample that passed the filter. The comparisons are too many to copy, so their checksum stands for them. */
export async function scoreInputs(scores: GroupedScores, sources: Source[]): Promise<InputTable[]> {
  const { snapshot, set } = scores.question
  if (set.samples === 0) return []
  const [{ names, image, subject }, { groupOf }] = [await samplesOf(snapshot, set), await scores.sample()]
  const { keys } = await snapshot.units('SUBJECT')
  const members = Int32Array.from(names.keys()).filter((sample) => groupOf[sample]! >= 0)
  const labels = await Promise.all(
    [...new Set(sources)].map(async (source) => ({
      ...(await labelColumn(snapshot, source.unit, source)),
      positions: source.unit === 'IMAGE' ? image : subject,
    })),
  )
  return [
    {
      description: `The samples of ${quoted(set.name)}, with each one's group${labels.length > 0 ? ' and labels' : ''}`,
      unit: 'IMAGE',
      columns: distinctNames(['key', 'subject', 'group', ...labels.map(({ name }) => name)]),
      rowCount: members.length,
      row(index) {
        const sample = members[index]!
        const group = scores.groups[groupOf[sample]!]
        return [
          ...[names[sample]!, keys[subject[sample]!] ?? null, group && !group.ungrouped ? group.name : null],
          ...labels.map(({ cell, positions }) => cell(positions[sample]!)),
        ]
      },
    },
  ]
}
