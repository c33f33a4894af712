import type { OpenDataset } from '../datasets/datasets.ts'
import type { Campaign, CampaignState } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'

export async function openCampaign(
  { prisma }: Platform,
  { id: datasetId }: OpenDataset,
  name: string,
  field = 'campaign',
): Promise<Campaign> {
  const campaign = await prisma.campaign.findUnique({ where: { datasetId_name: { datasetId, name } } })
  if (campaign) return campaign
  throw new Refusal('NOT_FOUND', `The dataset has no campaign "${name}".`, { field })
}

export async function setCampaignState(
  { prisma }: Platform,
  { id }: Campaign,
  state: CampaignState,
): Promise<Campaign> {
  if (state === 'DRAFT') throw new Refusal('BAD_INPUT', 'A campaign cannot become a draft again.', { field: 'state' })
  const [campaign] = await prisma.campaign.updateManyAndReturn({
    where: { id, state: { not: 'DRAFT' } },
    data: { state, version: { increment: 1 } },
  })
  if (campaign) return campaign
  throw new Refusal('CONFLICT', 'This campaign is a draft. Start it first.', { field: 'campaign' })
}

export async function deleteCampaign({ prisma }: Platform, { id }: Campaign): Promise<void> {
  if ((await prisma.campaign.deleteMany({ where: { id, state: 'DRAFT' } })).count > 0) return
  throw new Refusal('CONFLICT', 'Ratings are never deleted, so only a draft can be. Close the campaign instead.')
}
