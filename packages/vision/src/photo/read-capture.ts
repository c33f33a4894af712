import readExif from 'exif-reader'
import { openPhoto } from './open-photo.ts'

/** What a photo's EXIF says of how it was taken. Its position and its owner are never read. */
export interface Capture {
  device: string | null
  /** The camera's clock, which names no time zone, as if it were UTC. */
  time: Date | null
}

const MAX_DEVICE_LENGTH = 100
/** A camera whose clock was never set writes zeros. */
const EARLIEST = Date.UTC(1971, 0)

const text = (value: unknown): string => (typeof value === 'string' ? value.replace(/\p{Cc}/gu, '').trim() : '')

/** Missing or damaged EXIF gives nulls: the pixels may still be sound. */
export async function readCapture(photo: Uint8Array | string): Promise<Capture> {
  try {
    const { exif } = await openPhoto(photo).metadata()
    const { Image, Photo } = exif ? readExif(exif) : { Image: undefined, Photo: undefined }
    const [make, model] = [text(Image?.Make), text(Image?.Model)]
    const device = model.toLowerCase().startsWith(make.toLowerCase()) ? model : `${make} ${model}`.trim()
    const time = Photo?.DateTimeOriginal
    return {
      device: device.slice(0, MAX_DEVICE_LENGTH) || null,
      time: time instanceof Date && time.getTime() >= EARLIEST ? time : null,
    }
  } catch {
    return { device: null, time: null }
  }
}
