// Showing and correcting how one eye was extracted.
import type { EyeEdit, EyeSide, IrisStageName } from '@tonemark/vision'
import { z } from 'zod'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { runInWorker } from '../../analysis/workload.ts'
import type { OpenDataset } from '../../datasets/datasets.ts'
import { originalBlob } from '../../images/image-blobs.ts'
import { MISSING_FILE, openPhoto, positionsOfPhotos } from '../../images/photos.ts'
import { keptConditions } from '../../measuring/conditions.ts'
import { regionRule, within } from '../../measuring/drawing.ts'
import { asPublisher, latestSnapshot, unfollowedJob } from '../../measuring/publish.ts'
import { Refusal } from '../../platform/errors.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { validate } from '../../platform/validate.ts'
import { listed } from '../../platform/wording.ts'
import { setToJoin } from '../../readings/plan-readings.ts'
import type { KeptEye } from './extract-photo.ts'
import { type Extraction, extractionsOf, extractOriginal, eyesOf, keepExtraction } from './extractions.ts'
import { irisSet, irisSetsOf } from './iris-sets.ts'
import { publishIrises } from './publish-irises.ts'

export interface EyeChoice {
  /** Its key. */
  image: string
  side: EyeSide
}

function eyeIn({ result }: Extraction, side: EyeSide): KeptEye {
  if (result.failure) throw new Refusal('BAD_INPUT', result.reason, { field: 'image' })
  const eye = result.eyes.find((eye) => eye.side === side)
  if (eye) return eye
  const sides = listed(eyesOf(result).map((other) => other.side))
  throw new Refusal('NOT_FOUND', `The photo has no eye ${side}. It has ${sides}.`, { field: 'side' })
}

async function openExtraction(snapshot: Snapshot, hash: string): Promise<Extraction> {
  const [extraction] = await extractionsOf(snapshot, [hash])
  if (extraction) return extraction
  throw new Refusal('BAD_INPUT', 'No irises have been extracted from this photo. Extract them first.', {
    field: 'image',
  })
}

export async function stagesOf(
  snapshot: Snapshot,
  { image, side }: EyeChoice,
): Promise<{ name: IrisStageName; url: string }[]> {
  const { hash } = await openPhoto(snapshot, image)
  const extraction = await openExtraction(snapshot, hash)
  const [eye, key] = [eyeIn(extraction, side), originalBlob({ datasetId: snapshot.dataset.id, hash })]
  const iris = { circle: eye.failure ? null : eye.circle, region: extraction.edits[side]?.region }
  const { blobs } = snapshot.platform
  if (!(await blobs.has(key))) throw new Refusal('NOT_FOUND', MISSING_FILE, { field: 'image' })
  return blobs.withFile(key, (path) => runInWorker({ name: 'drawIrisStages', args: [path, eye.frame, iris] }))
}

function editRule(width: number, height: number): z.ZodType<EyeEdit> {
  const radius = within(Math.max(width, height) / 2).positive('must be above 0')
  const circle = z.object({ x: within(width), y: within(height), radius }).nullish()
  return z.object({ circle, region: regionRule(width, height) })
}

/** Replaces the eye's edit, extracts the photo again and publishes its colours. Gives the dataset as that left it. */
export async function correctEye(
  context: SignedInContext,
  { id: datasetId, slug, snapshot }: OpenDataset,
  { image, side, circle, region }: EyeChoice & EyeEdit,
): Promise<Snapshot> {
  const { hash, width, height } = await openPhoto(snapshot, image)
  const edit = validate(editRule(width, height), { circle, region })
  const drawn = edit.region ? 'region' : edit.circle ? 'circle' : null
  const job = unfollowedJob(context, slug)

  await asPublisher(job, datasetId, async (latest) => {
    // Its subject may have been erased while this waited.
    await openPhoto(latest, image)
    const before = await openExtraction(latest, hash)
    eyeIn(before, side)
    const edits = { ...before.edits, [side]: drawn ? edit : undefined }
    const after = await extractOriginal(job.platform, { datasetId, hash }, before.framing, edits)
    const eye = eyeIn(after, side)
    if (drawn && eye.failure) throw new Refusal('BAD_INPUT', eye.reason, { field: drawn })

    const sets = await irisSetsOf(latest)
    if (sets.length === 0) await setToJoin(latest, irisSet())
    await keepExtraction(job.platform, datasetId, after, { redraws: true })
    const positions = await positionsOfPhotos(latest, hash)
    const title = drawn ? `Drew the ${drawn} of an iris on ${image}` : `Removed the correction of an iris on ${image}`
    for (const set of sets.length > 0 ? sets : [undefined]) {
      const conditions = await keptConditions(latest, set)
      await publishIrises(job, latest, { set: irisSet(set?.name), positions, conditions, title })
    }
  })
  return latestSnapshot(job)
}
