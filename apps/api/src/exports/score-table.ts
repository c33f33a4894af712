import type { Snapshot } from '../analysis/snapshot.ts'
import { type ComparisonRow, comparisonRows } from '../scores/comparison-rows.ts'
import type { ScoreSet } from '../scores/score-sets.ts'
import type { OutputRow } from '../tables/write-table.ts'

/** Other requests get a turn between batches. */
const BATCH = 8192

/** JavaScript prints the fewest digits that read back as the same number. */
const scoreCells = ({ score, mated }: ComparisonRow): OutputRow => [String(score), mated ? '1' : '0']

const pairCells = (row: ComparisonRow): OutputRow => {
  const [probe, reference] = [row.probe!, row.reference!]
  return [probe.name, reference.name, ...scoreCells(row), probe.subject, reference.subject]
}

/** A row for each comparison. Importing it again gives the same set. */
export function scoreTable(
  snapshot: Snapshot,
  set: ScoreSet,
): { columns: string[]; batches: AsyncIterable<OutputRow[]> } {
  const paired = set.samples > 0
  async function* batches(): AsyncGenerator<OutputRow[]> {
    for (let from = 0; from < set.mated + set.nonMated; from += BATCH) {
      yield (await comparisonRows(snapshot, set, from, from + BATCH)).map(paired ? pairCells : scoreCells)
    }
  }
  const columns = paired
    ? ['probe', 'reference', 'score', 'mated', 'probe_subject', 'reference_subject']
    : ['score', 'mated']
  return { columns, batches: batches() }
}
