import type { Snapshot } from '../analysis/snapshot.ts'
import { inBatches } from '../platform/database/batches.ts'
import { type PredictionSet, predictionsOf } from '../predictions/prediction-sets.ts'
import type { OutputRow } from '../tables/write-table.ts'

/** A row for each image that the set predicts, by key. Importing it again gives the same set. */
export async function predictionTable(
  snapshot: Snapshot,
  set: PredictionSet,
): Promise<{ columns: string[]; batches: AsyncIterable<OutputRow[]> }> {
  const { score, truth, predicted, classes } = await predictionsOf(snapshot, set)
  const [images, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const subjectOf = await snapshot.subjectOfImage()
  const scored = set.kind === 'SCORES'
  const rowAt = (at: number): OutputRow => [
    images.keys[at]!,
    subjects.keys[subjectOf[at]!] ?? null,
    ...(scored ? [String(score[at]), String(truth[at])] : [classes[predicted[at]!]!, classes[truth[at]!]!]),
  ]
  async function* batches(): AsyncGenerator<OutputRow[]> {
    for await (const [batch] of inBatches([...truth.keys()].filter((at) => truth[at]! >= 0))) yield batch.map(rowAt)
  }
  return { columns: ['key', 'subject', scored ? 'score' : 'predicted', 'truth'], batches: batches() }
}
