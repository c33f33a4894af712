import { referencesOf } from '../campaigns/references.ts'
import type { Campaign, Prisma } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
import { lockRater } from '../rating/desk.ts'
import { imageIdsOf, type Target } from './belongings.ts'
import { differ, type Mentions } from './mentions.ts'

const IMAGES_AT_ONCE = 200
const RATERS_AT_ONCE = 25

const TASKS = '"campaignId" = $1 AND "imageId" = ANY ($2::int[])'

/** The campaign is locked before its tasks, as a review of them does it. */
const withCampaign = ({ database }: Platform, id: number, body: (sql: RunSql) => Promise<unknown>): Promise<void> =>
  database.sqlTransaction(async (sql) => {
    await sql('SELECT FROM "Campaign" WHERE id = $1 FOR NO KEY UPDATE', [id])
    await body(sql)
  })

/** Flags go with their assignments. A rater's tallies stay, since they say nothing of an image and are what is paid. */
async function removeAssignments({ prisma, database }: Platform, campaignId: number, ids: number[]): Promise<void> {
  const raters = await prisma.participant.findMany({ where: { campaignId }, select: { raterId: true } })
  for await (const [batch] of inBatches(raters, RATERS_AT_ONCE)) {
    const holders = await database.sql<{ raterId: number }>(
      'SELECT DISTINCT "raterId" FROM "Assignment" WHERE "raterId" = ANY ($1::int[]) AND "imageId" = ANY ($2::int[])',
      [batch.map(({ raterId }) => raterId), ids],
    )
    for (const { raterId } of holders) {
      await database.sqlTransaction(async (sql) => {
        await lockRater(sql, raterId)
        await sql('DELETE FROM "Assignment" WHERE "raterId" = $1 AND "imageId" = ANY ($2::int[])', [raterId, ids])
      })
      await giveWay()
    }
  }
}

/** A task is closed before its leases go, so that it is not leased again meanwhile. */
async function withdrawImages(platform: Platform, campaignId: number, ids: number[]): Promise<void> {
  await withCampaign(platform, campaignId, (sql) =>
    sql(`UPDATE "Task" SET wanted = 0, open = false WHERE ${TASKS}`, [campaignId, ids]),
  )
  await removeAssignments(platform, campaignId, ids)
  await withCampaign(platform, campaignId, (sql) =>
    sql(
      `WITH deleted AS (DELETE FROM "Task" WHERE ${TASKS} RETURNING referral)
       UPDATE "Campaign" SET "imageCount" = "imageCount" - tasks, version = version + 1
       FROM (SELECT count(*) AS tasks FROM deleted WHERE NOT referral) AS counted
       WHERE id = $1 AND state <> 'DRAFT' AND tasks > 0`,
      [campaignId, ids],
    ),
  )
}

/** A new version, so that no server goes on with the plan that it has cached. */
async function rewriteDesign({ prisma }: Platform, id: number, mentions: Mentions): Promise<void> {
  for (;;) {
    const campaign: Campaign | null = await prisma.campaign.findUnique({ where: { id } })
    if (!campaign) return
    const filter = mentions.outOfFilters(campaign.filter) as Prisma.InputJsonObject
    const references = referencesOf(campaign).filter(({ key }) => !mentions.imageKeys.has(key))
    if (!differ([filter, references], [campaign.filter, campaign.references])) return
    const { version } = campaign
    await prisma.campaign.updateMany({ where: { id, version }, data: { filter, references, version: version + 1 } })
  }
}

/**
 * Takes a subject's images out of every campaign. Raters work on meanwhile, and may be handed a gold image or a repeat
 * by a request that was under way, so an erasure does this twice.
 */
export async function eraseFromCampaigns(platform: Platform, target: Target, mentions: Mentions): Promise<void> {
  const where = { datasetId: target.datasetId }
  for (const { id } of await platform.prisma.campaign.findMany({ where, select: { id: true } })) {
    await rewriteDesign(platform, id, mentions)
    for await (const [ids] of inBatches(imageIdsOf(target), IMAGES_AT_ONCE)) await withdrawImages(platform, id, ids)
    await giveWay()
  }
}
