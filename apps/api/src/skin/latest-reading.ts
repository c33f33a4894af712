import type { SkinMask } from '@tonemark/vision'
import DataLoader from 'dataloader'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Reading } from '../generated/prisma/client.ts'
import type { ImageType } from '../images/image.types.ts'
import { readingSetsOf, readingsOf } from '../readings/reading-sets.ts'
import { ReadingType } from '../readings/reading.types.ts'
import { measurementOf } from './measurements.ts'
import { MASKS, methodOf } from './pixel-sets.ts'

type Row = Pick<Reading, 'setId' | 'number' | 'imageId' | 'l' | 'withdrawn'>

/** For each image, its standing readings from pixels, the latest first. */
async function standingRows({ platform, dataset }: Snapshot, ids: readonly number[]): Promise<Row[][]> {
  const rows = await platform.prisma.reading.findMany({
    where: { imageId: { in: [...ids] }, revision: { lte: dataset.revision }, set: { method: { not: null } } },
    select: { setId: true, number: true, imageId: true, l: true, withdrawn: true },
    orderBy: { revision: 'desc' },
  })
  const bySet = new Map(ids.map((id) => [id, new Map<number, Row>()]))
  for (const row of rows) if (!bySet.get(row.imageId!)!.has(row.setId)) bySet.get(row.imageId!)!.set(row.setId, row)
  return ids.map((id) => [...bySet.get(id)!.values()].filter(({ withdrawn }) => !withdrawn))
}

/** Of the photo that the image has now: a reading of one that it had before is passed over. */
export async function latestSkinReading({ snapshot, id, position }: ImageType): Promise<ReadingType | null> {
  const loader = snapshot.once(
    'skin readings',
    () => new DataLoader((ids: readonly number[]) => standingRows(snapshot, ids)),
  )
  for (const row of await loader.load(id)) {
    const set = (await readingSetsOf(snapshot)).find(({ id }) => id === row.setId)!
    const mask = (Object.keys(MASKS) as SkinMask[]).find((mask) => methodOf(mask) === set.method)
    const result = mask && (await measurementOf(snapshot, mask, position))?.result
    if (!result || result.failure || Math.abs(result.lab.l - row.l) > 1e-9) continue
    const readings = await readingsOf(snapshot, set)
    return new ReadingType(snapshot, set, readings, readings.number.indexOf(row.number))
  }
  return null
}
