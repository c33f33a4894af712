import type { CampaignChanges } from '../../campaigns/campaign-input.types.ts'
import { openCampaign } from '../../campaigns/campaigns.ts'
import { createCampaign } from '../../campaigns/edit-campaign.ts'
import { questionsOf } from '../../campaigns/questions.ts'
import { carriedOver } from '../../campaigns/references.ts'
import { type Settings, settingsRule } from '../../campaigns/settings.ts'
import type { OpenDataset } from '../../datasets/datasets.ts'
import type { Campaign } from '../../generated/prisma/client.ts'
import { Refusal } from '../../platform/errors.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { MAX_BODY_BYTES } from '../../platform/graphql/limits.ts'
import { resolveScale } from '../../scales/scales.ts'
import { count } from '../../tables/limits.ts'
import { chosenImages } from './chosen-images.ts'

/** The setup page sends the filter twice in one request. */
const MAX_KEY_BYTES = 0.45 * MAX_BODY_BYTES

export interface CampaignOrder {
  /** Of images. Raters get them in a random order. */
  positions: ArrayLike<number>
  name: string
  /** A scale's name. */
  scale: string
  ratingsPerImage?: number | null
  /** The name of a campaign to copy the texts, settings and references from. */
  like?: string | null
}

export interface SentToCampaign {
  campaign: Campaign
  /** Images with pixels. */
  sent: number
  /** These are in the filter too, and are rated if their photos come before the start. */
  withoutPixels: number
}

async function designLike(
  dataset: OpenDataset,
  name: string,
  scaleName: string,
  keys: string[],
): Promise<CampaignChanges> {
  const { snapshot } = dataset
  const original = await openCampaign(snapshot.platform, dataset, name, 'like')
  const scale = resolveScale(await snapshot.scales(), scaleName)
  const asked = await questionsOf(snapshot.platform.prisma, original)
  const same = asked.find((question) => question.scale.name === scale.name)
  // A reference is never labelled, so one that is among the images must cease to be a reference.
  const wanted = new Set(keys)
  const references = carriedOver(original, asked, same ? [same] : []).filter(
    ({ image, answers }) => !wanted.has(image) && answers.some((answer) => answer !== null),
  )
  return {
    questions: [{ scale: scaleName, prompt: same?.prompt }],
    references,
    settings: settingsRule.omit({ title: true }).parse(original),
  }
}

/** Creates a campaign on these images. It is a draft, since its raters must still be enrolled. */
export async function sendToCampaign(
  context: Pick<SignedInContext, 'platform' | 'viewer'>,
  dataset: OpenDataset,
  { positions, name, scale, ratingsPerImage, like }: CampaignOrder,
): Promise<SentToCampaign> {
  const chosen = chosenImages(positions)
  const [units, hasPixels] = await Promise.all([dataset.snapshot.units('IMAGE'), dataset.snapshot.hasPixels()])
  const sent = chosen.filter((at) => hasPixels[at]).length
  if (sent === 0) {
    const which =
      chosen.length === 1 ? 'The image has no pixels' : `None of the ${count(chosen.length)} images has pixels`
    throw new Refusal('BAD_INPUT', `${which}, so raters would have nothing to see. Import the photos first.`)
  }
  const keys = chosen.map((at) => units.keys[at]!)
  if (Buffer.byteLength(JSON.stringify(keys)) > MAX_KEY_BYTES) {
    throw new Refusal('LIMIT_EXCEEDED', "These images' keys are too long for one campaign's filter. Send fewer.")
  }

  const design: CampaignChanges =
    like == null ? { questions: [{ scale }] } : await designLike(dataset, like, scale, keys)
  const settings: Settings = { ...design.settings }
  if (ratingsPerImage != null) {
    settings.ratingsPerImage = ratingsPerImage
    if ((settings.minRatings ?? 0) >= ratingsPerImage) settings.minRatings = null
  }
  const campaign = await createCampaign(context, dataset, name, { ...design, settings, where: { keys } })
  return { campaign, sent, withoutPixels: chosen.length - sent }
}
