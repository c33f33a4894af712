import type { Outline } from '@tonemark/vision'
import type { OpenDataset } from '../datasets/datasets.ts'
import { openPhoto, positionsOfPhotos } from '../images/photos.ts'
import { keptConditions } from '../measuring/conditions.ts'
import { regionRule } from '../measuring/drawing.ts'
import { asPublisher, unfollowedJob } from '../measuring/publish.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { validate } from '../platform/validate.ts'
import { setToJoin } from '../readings/plan-readings.ts'
import { readingSetsOf } from '../readings/reading-sets.ts'
import { keepMeasurement, type Measurement, measureOriginal } from './measurements.ts'
import { methodOf, pixelSet } from './pixel-sets.ts'
import { publishSkin } from './publish-skin.ts'

const mask = 'CLOSE_UP'

/** Measures a region, or without one the central circle, and publishes it in every set of the close-up mask. */
export async function drawRegion(
  context: SignedInContext,
  { id: datasetId, slug, snapshot }: OpenDataset,
  key: string,
  corners?: Outline | null,
): Promise<Measurement> {
  const { platform } = context
  const { hash, width, height } = await openPhoto(snapshot, key)
  const region = validate(regionRule(width, height), corners, 'region') ?? null

  const measurement: Measurement = {
    ...(await measureOriginal(platform, { datasetId, hash }, region ?? mask)),
    hash,
    mask,
    region,
  }
  if (region && measurement.result.failure)
    throw new Refusal('BAD_INPUT', measurement.result.reason, { field: 'region' })

  const job = unfollowedJob(context, slug)
  await asPublisher(job, datasetId, async (latest) => {
    // Its subject may have been erased during the measuring.
    await openPhoto(latest, key)
    const sets = (await readingSetsOf(latest)).filter(({ method }) => method === methodOf(mask))
    if (sets.length === 0) await setToJoin(latest, pixelSet(mask))
    await keepMeasurement(platform, datasetId, measurement, { redraws: true })
    const positions = await positionsOfPhotos(latest, hash)
    const title = `${region ? 'Drew a' : 'Removed the'} region of skin on ${key}`
    for (const set of sets.length > 0 ? sets : [undefined]) {
      const conditions = await keptConditions(latest, set)
      await publishSkin(job, latest, { mask, set: pixelSet(mask, set?.name), positions, conditions, title })
    }
  })
  return measurement
}
