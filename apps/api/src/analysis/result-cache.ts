import { createHash } from 'node:crypto'
import DataLoader from 'dataloader'
import type { Snapshot } from './snapshot.ts'

/** Stands for long data in a cache's key. */
export const digest = (data: string | Int32Array): string => createHash('sha256').update(data).digest('base64')

/**
 * The figures that a query selects under one `key` are resampled together, and then cached one by one. With the
 * dataset's revision, the key must name the data and how it is resampled.
 */
export function resampleTogether<Figure, Result extends object>(
  snapshot: Snapshot,
  key: string,
  figure: Figure,
  estimateAll: (figures: Figure[]) => Promise<Result[]>,
): Promise<Result> {
  const loader = snapshot.once(
    key,
    () => new DataLoader((batch: readonly Figure[]) => estimateAll([...batch]), { cache: false }),
  )
  return snapshot.cached(`${key} ${digest(JSON.stringify(figure))}`, () => loader.load(figure))
}
