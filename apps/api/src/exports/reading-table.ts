import { itaOf } from '@tonemark/core'
import type { Snapshot, Values } from '../analysis/snapshot.ts'
import { inBatches } from '../platform/database/batches.ts'
import { labAt } from '../readings/ground-truth.ts'
import { MEASURES, type ReadingSet, readingsOf } from '../readings/reading-sets.ts'
import type { OutputRow } from '../tables/write-table.ts'

const digits = (value: number | null): string | null => (value === null || Number.isNaN(value) ? null : String(value))

/** A row for each reading that stands. */
export async function readingTable(
  snapshot: Snapshot,
  set: ReadingSet,
): Promise<{ columns: string[]; batches: AsyncIterable<OutputRow[]> }> {
  const readings = await readingsOf(snapshot, set)
  const [images, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const { subject, image, site, side, repeat, device, environment, time } = readings
  function rowAt(at: number): OutputRow {
    const text = ({ codes, dictionary }: Values): string | null => dictionary[codes[at]!] ?? null
    return [
      subjects.keys[subject[at]!] ?? null,
      images.keys[image[at]!] ?? null,
      text(site),
      text(side)?.toLowerCase() ?? null,
      String(repeat[at]),
      text(device),
      text(environment),
      Number.isNaN(time[at]) ? null : new Date(time[at]!).toISOString(),
      ...MEASURES.map((name) => digits(readings[name][at]!)),
      digits(itaOf(labAt(readings, at))),
    ]
  }
  async function* batches(): AsyncGenerator<OutputRow[]> {
    for await (const [batch] of inBatches([...subject.keys()])) yield batch.map(rowAt)
  }
  const columns = ['subject', 'key', 'site', 'side', 'repeat', 'device', 'environment', 'time', ...MEASURES, 'ita']
  return { columns, batches: batches() }
}
