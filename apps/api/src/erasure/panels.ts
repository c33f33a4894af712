import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import { deleteRows, ofImages, type Rows } from './delete-rows.ts'

const panelIdsOf = async ({ prisma }: Platform, datasetId: number): Promise<number[]> =>
  (await prisma.panel.findMany({ where: { datasetId }, select: { id: true } })).map(({ id }) => id)

/** Panel by panel, since no index of these tables begins with the image. */
export const panelRows = async (platform: Platform, datasetId: number, table: 'Rating' | 'Decision'): Promise<Rows[]> =>
  (await panelIdsOf(platform, datasetId)).map((id) => ofImages(table, `"panelId" = ${id}`))

async function trimRequests({ prisma }: Platform, panelId: number, erased: Set<number>): Promise<void> {
  for (const { id } of await prisma.reviewRequest.findMany({ where: { panelId }, select: { id: true } })) {
    const request = await prisma.reviewRequest.findUnique({ where: { id } })
    await giveWay()
    if (!request?.imageIds.some((imageId) => erased.has(imageId))) continue
    const kept = (_: number, at: number): boolean => !erased.has(request.imageIds[at]!)
    const data = { imageIds: request.imageIds.filter(kept), lastDecisions: request.lastDecisions.filter(kept) }
    // One that was left without images would withdraw all before it.
    if (data.imageIds.length === 0) await prisma.reviewRequest.deleteMany({ where: { id } })
    else await prisma.reviewRequest.updateMany({ where: { id }, data })
  }
}

/** Ratings, decisions and review requests, none of which has a foreign key to its image. */
export async function eraseFromPanels(platform: Platform, datasetId: number, ids: number[]): Promise<void> {
  for (const table of ['Rating', 'Decision'] as const) {
    for (const rows of await panelRows(platform, datasetId, table)) await deleteRows(platform, rows, ids)
  }
  for (const id of await panelIdsOf(platform, datasetId)) await trimRequests(platform, id, new Set(ids))
}
