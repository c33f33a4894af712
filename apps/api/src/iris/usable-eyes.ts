import { pixelsUnderNeutralLight, underNeutralLight } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import { photoHashes } from '../images/photos.ts'
import { inBatches } from '../platform/database/batches.ts'
import { counted } from '../platform/wording.ts'
import type { FoundEye } from './extraction/extract-photo.ts'
import { extractionsOf, eyesOf, PHOTOS_A_BATCH } from './extraction/extractions.ts'
import { withdrawnEyes } from './extraction/iris-sets.ts'

export interface UsableEye extends Pick<FoundEye, 'side' | 'colour'> {
  /** Whether a curator drew a region of it. */
  drawn: boolean
  /** Empty unless they were asked for. */
  pixels: Uint8Array
}

export interface UsablePhoto {
  position: number
  hash: string
  /** At least one. */
  eyes: UsableEye[]
  glasses: boolean | null
  /** From EXIF. */
  device: string | null
}

const REASONS = {
  untried: 'Their irises have not been extracted.',
  failed: 'No iris was found.',
  withdrawn: 'Their readings are withdrawn.',
  noSclera: 'Too little of the white of the eye is seen to correct for the light.',
}

/** Reads the eyes that training, classifying and the study of influences use, and counts the images that have none. */
export class EyeReader {
  private readonly missed = new Map<keyof typeof REASONS, number>()

  /** With `sclera`, colours and pixels are corrected for the light. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly options: { sclera: boolean; withPixels: boolean },
  ) {}

  get exclusions(): { reason: string; count: number }[] {
    return [...this.missed].map(([why, count]) => ({ reason: REASONS[why], count }))
  }

  get warnings(): string[] {
    return this.exclusions.map(({ reason, count }) => `Left out: ${counted(count, 'image')}. ${reason}`)
  }

  /** Of the images at these positions, which have photos, with the share that has been read. */
  async *batches(positions: number[]): AsyncGenerator<[photos: UsablePhoto[], share: number]> {
    const [hashes, isWithdrawn] = [await photoHashes(this.snapshot), await withdrawnEyes(this.snapshot)]
    for await (const [batch, offset] of inBatches(positions, PHOTOS_A_BATCH)) {
      const extractions = await extractionsOf(
        this.snapshot,
        batch.map((at) => hashes[at]!),
        this.options,
      )
      const photos = batch.flatMap((position, at): UsablePhoto[] => {
        const extraction = extractions[at]
        if (!extraction) return this.miss('untried')
        const { hash, result, edits, device, pixels = new Uint8Array() } = extraction
        let end = 0
        const found = eyesOf(result).flatMap((eye) =>
          eye.failure ? [] : { ...eye, pixels: pixels.slice(end, (end += 3 * eye.pixelCount)) },
        )
        if (result.failure || found.length === 0) return this.miss('failed')
        const standing = found.filter(({ side }) => !isWithdrawn(position, side))
        if (standing.length === 0) return this.miss('withdrawn')
        const eyes = standing.flatMap((eye) => this.lit(eye, Boolean(edits[eye.side]?.region)))
        return eyes.length > 0 ? [{ position, hash, eyes, glasses: result.glasses, device }] : this.miss('noSclera')
      })
      yield [photos, offset / positions.length]
    }
  }

  private lit({ side, colour, pixels, sclera }: FoundEye & { pixels: Uint8Array }, drawn: boolean): UsableEye[] {
    if (!this.options.sclera) return [{ side, drawn, colour, pixels }]
    if (!sclera) return []
    const corrected = this.options.withPixels ? pixelsUnderNeutralLight(pixels, sclera) : pixels
    return [{ side, drawn, colour: underNeutralLight(colour, sclera), pixels: corrected }]
  }

  private miss(why: keyof typeof REASONS): never[] {
    this.missed.set(why, (this.missed.get(why) ?? 0) + 1)
    return []
  }
}
