import type { Outline } from '@tonemark/vision'
import { z } from 'zod'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { OpenDataset } from '../datasets/datasets.ts'
import { ImageType } from '../images/image.types.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { validate } from '../platform/validate.ts'
import { setToJoin } from '../readings/plan-readings.ts'
import { type ReadingSet, readingSetsOf, readingsOf } from '../readings/reading-sets.ts'
import { type ConditionReader, conditionReader } from './conditions.ts'
import { keepMeasurement, type Measurement, measureOriginal, photoHashes } from './measurements.ts'
import { methodOf, pixelSet } from './pixel-sets.ts'
import { asPublisher, publishSkin } from './publish-skin.ts'

export const MAX_CORNERS = 500
const mask = 'CLOSE_UP'

function regionRule(width: number, height: number): z.ZodType<Outline | null | undefined> {
  const within = (most: number): z.ZodNumber =>
    z.number().min(0, `must be from 0 to ${most}`).max(most, `must be from 0 to ${most}`)
  const corners = `must have from 3 to ${MAX_CORNERS} corners`
  return z
    .array(z.object({ x: within(width), y: within(height) }))
    .min(3, corners)
    .max(MAX_CORNERS, corners)
    .nullish()
}

/** A standing reading keeps its conditions, which may have come from attributes that only its job was told of. */
async function keptConditions(snapshot: Snapshot, set?: ReadingSet): Promise<ConditionReader['read']> {
  const usual = (await conditionReader(snapshot, {})).read
  if (!set) return usual
  const { image, device, environment, time } = await readingsOf(snapshot, set)
  return (position, measurement) => {
    const at = image.indexOf(position)
    if (at < 0) return usual(position, measurement)
    return {
      device: device.dictionary[device.codes[at]!],
      environment: environment.dictionary[environment.codes[at]!],
      time: Number.isNaN(time[at]) ? null : time[at],
    }
  }
}

/** Measures a region, or without one the central circle, and publishes it in every set of the close-up mask. */
export async function drawRegion(
  { platform, viewer }: SignedInContext,
  { id: datasetId, slug, snapshot }: OpenDataset,
  key: string,
  corners?: Outline | null,
): Promise<Measurement> {
  const { keys, ids } = await snapshot.units('IMAGE')
  const position = keys.indexOf(key)
  const hash = (await photoHashes(snapshot))[position]
  if (!hash) throw new Refusal('NOT_FOUND', `The dataset has no image "${key}" with a photo.`, { field: 'image' })
  const image = new ImageType(snapshot, position, ids[position]!, key)
  const region = validate(regionRule((await image.width())!, (await image.height())!), corners, 'region') ?? null

  const measurement: Measurement = {
    ...(await measureOriginal(platform, { datasetId, hash }, region ?? mask)),
    hash,
    mask,
    region,
  }
  if (region && measurement.result.failure)
    throw new Refusal('BAD_INPUT', measurement.result.reason, { field: 'region' })

  // One photo is stored within the request, so nothing follows its progress.
  const job: RunningJob = {
    id: '',
    platform,
    viewer,
    datasetSlug: slug,
    signal: new AbortController().signal,
    report() {},
  }
  await asPublisher(job, datasetId, async (latest) => {
    const sets = (await readingSetsOf(latest)).filter(({ method }) => method === methodOf(mask))
    if (sets.length === 0) await setToJoin(latest, pixelSet(mask))
    await keepMeasurement(platform, datasetId, measurement, { redraws: true })
    const positions = (await photoHashes(latest)).flatMap((other, at) => (other === hash ? at : []))
    const title = `${region ? 'Drew a' : 'Removed the'} region of skin on ${key}`
    for (const set of sets.length > 0 ? sets : [undefined]) {
      const conditions = await keptConditions(latest, set)
      await publishSkin(job, latest, { mask, set: pixelSet(mask, set?.name), positions, conditions, title })
    }
  })
  return measurement
}
