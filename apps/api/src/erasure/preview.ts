import type { Snapshot } from '../analysis/snapshot.ts'
import { imageIdsOf, type Target, unsharedPhotos } from './belongings.ts'
import { countRows, ofImages, ofPhotos, ofSubjects, type Rows } from './delete-rows.ts'
import { mentionsOf } from './mentions.ts'
import { panelRows } from './panels.ts'
import { MEASUREMENTS } from './photos.ts'
import type { ErasurePreview } from './preview.types.ts'
import { reportsWith } from './reports.ts'
import { scoreSetsWith } from './scores.ts'

export async function previewErasure(snapshot: Snapshot, target: Target): Promise<ErasurePreview> {
  const { platform } = snapshot
  const { datasetId } = target
  const hashes = await unsharedPhotos(snapshot, target)
  async function total(all: Rows[], values: (number | string)[]): Promise<number> {
    let sum = 0
    for (const rows of all) sum += await countRows(platform, rows, values)
    return sum
  }
  const onImages = (...all: Rows[]): Promise<number> => total(all, imageIdsOf(target))
  const onSubject = (table: string): Promise<number> => total([ofSubjects(table)], [target.subjectId])
  const onBoth = async (ofImage: string, ofSubject: string): Promise<number> =>
    (await onImages(ofImages(ofImage))) + (await onSubject(ofSubject))
  const campaigns = await platform.prisma.campaign.findMany({ where: { datasetId }, select: { id: true } })
  const reports: string[] = []
  for await (const { id } of reportsWith(platform, target, await mentionsOf(platform, target))) reports.push(id)

  const counts: [kind: string, description: string, count: number][] = [
    ['images', 'Images', target.images.length],
    ['photos', 'Photos, with their renditions', hashes.length],
    ['attributes', 'Attribute values', await onBoth('ImageValue', 'SubjectValue')],
    ['labels', 'Labels', await onBoth('ImageLabel', 'SubjectLabel')],
    ['ratings', 'Ratings', await onImages(...(await panelRows(platform, datasetId, 'Rating')))],
    ['decisions', "Curators' decisions", await onImages(...(await panelRows(platform, datasetId, 'Decision')))],
    [
      'tasks',
      'Tasks in campaigns',
      await onImages(...campaigns.map(({ id }) => ofImages('Task', `"campaignId" = ${id}`))),
    ],
    ['predictions', 'Predictions', await onImages(ofImages('Prediction'))],
    ['readings', 'Colour readings', await onBoth('Reading', 'Reading')],
    ['selfReportLinks', 'Self-report links', await onSubject('SelfReportLink')],
    [
      'measurements',
      'Skin, iris and vein measurements',
      await total(
        MEASUREMENTS.map((table) => ofPhotos(table, datasetId)),
        hashes,
      ),
    ],
    ['experimentImages', 'Places in experiments', await onImages(ofImages('ExperimentImage'))],
    ['scoreSets', 'Score sets that lose comparisons', (await scoreSetsWith(platform, target)).length],
    ['reports', 'Reports that are redacted and marked', reports.length],
  ]
  return {
    counts: counts.flatMap(([kind, description, count]) => (count > 0 ? { kind, description, count } : [])),
    sharedPhotos: target.hashes.length - hashes.length,
  }
}
