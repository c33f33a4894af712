import type { Snapshot, Source } from '../../../analysis/snapshot.ts'
import type { GroupedAudit } from '../../../audits/grouped-audit.ts'
import type { LabelStudy } from '../../../audits/sensitivity/study.ts'
import { probabilityColumns } from '../../../exports/label-table.ts'
import { type PredictionSet, predictionsOf } from '../../../predictions/prediction-sets.ts'
import { groupColumn, type InputColumn, type InputTable, labelColumn, unitTable } from '../../input-tables.ts'
import { panelInput } from '../../label-accounts.ts'
import { listed, quoted } from '../../wording.ts'

async function predictionColumns(snapshot: Snapshot, set: PredictionSet, prefix: string): Promise<InputColumn[]> {
  const { score, truth, predicted, classes } = await predictionsOf(snapshot, set)
  const column = (name: string, text: (image: number) => string): InputColumn => ({
    name: prefix + name,
    cell: (image) => (truth[image]! < 0 ? null : text(image)),
  })
  return set.kind === 'SCORES'
    ? [column('score', (image) => String(score[image])), column('truth', (image) => String(truth[image]))]
    : [column('predicted', (image) => classes[predicted[image]!]!), column('truth', (image) => classes[truth[image]!]!)]
}

/** A row for each audited image, and the ratings of each panel that label sensitivity used. */
export async function auditInputs(
  { question: { snapshot, set, by }, images: { members } }: GroupedAudit,
  sources: Source[],
  versus: PredictionSet | undefined,
  study: LabelStudy | null,
): Promise<InputTable[]> {
  const columns = [
    ...(await predictionColumns(snapshot, set, '')),
    ...(versus ? await predictionColumns(snapshot, versus, 'versus_') : []),
    await groupColumn(snapshot, 'IMAGE', by, members),
    ...(await Promise.all([...new Set(sources)].map((source) => labelColumn(snapshot, 'IMAGE', source)))),
    ...(study ? await probabilityColumns(snapshot, study.source) : []).map(([name, cell]) => ({ name, cell })),
  ]
  const models = listed([set, versus ?? []].flat().map(({ name }) => quoted(name)))
  const description = `The predictions of ${models}, with each image's group${sources.length > 0 ? ' and labels' : ''}`
  return [
    await unitTable(snapshot, { description, unit: 'IMAGE', members }, columns),
    ...(await Promise.all((study?.panels ?? []).map((panel) => panelInput(snapshot, panel)))),
  ]
}
