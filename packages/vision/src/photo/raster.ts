import sharp, { type Region } from 'sharp'
import { openPhoto } from './open-photo.ts'
import { UnreadablePhoto } from './unreadable-photo.ts'

/** Upright 8-bit sRGB, row by row, three bytes a pixel. */
export interface Raster {
  data: Uint8Array
  width: number
  height: number
}

/** A mean colour gains nothing from more pixels, and memory stays bounded. */
const LONGEST_SIDE = 2048

/** `scale` is the original's pixels for each of the raster's. */
export type WholeRaster = Raster & { scale: number; original: { width: number; height: number } }

export const damaged = (error: unknown): UnreadablePhoto =>
  new UnreadablePhoto(`This file is damaged or cut short (${(error as Error).message.trim().split('\n')[0]}).`)

/** `gain` multiplies the levels before they are reduced to 8 bits. Throws UnreadablePhoto. */
export async function readRaster(photo: Uint8Array | string, gain = 1): Promise<WholeRaster> {
  try {
    const { width, height } = (await openPhoto(photo).metadata()).autoOrient
    const opened = gain === 1 ? openPhoto(photo) : openPhoto(photo).linear(gain)
    const { data, info } = await opened
      // The crop to the whole keeps the decoder from shrinking as it reads, which hides damage.
      .extract({ left: 0, top: 0, width, height })
      // Any other kernel blends clipped pixels and hairs into the skin around them.
      .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true, kernel: 'nearest' })
      .raw()
      .toBuffer({ resolveWithObject: true })
    const scale = Math.max(width, height) / Math.max(info.width, info.height)
    return { data, width: info.width, height: info.height, scale, original: { width, height } }
  } catch (error) {
    throw damaged(error)
  }
}

/** A part of the upright original, smoothly resized to this width. Throws UnreadablePhoto. */
export async function readPart(photo: Uint8Array | string, part: Region, width: number): Promise<Raster> {
  const height = Math.max(1, Math.round((width * part.height) / part.width))
  try {
    const resized = openPhoto(photo).extract(part).resize(width, height, { fit: 'fill', kernel: 'cubic' })
    return { data: await resized.raw().toBuffer(), width, height }
  } catch (error) {
    throw damaged(error)
  }
}

/** The raster in the top left of a black square, undistorted. */
export function squared({ data, width, height }: Raster, side: number): Promise<Buffer> {
  return sharp(data, { raw: { width, height, channels: 3 } })
    .resize(side, side, { fit: 'contain', position: 'left top', kernel: 'linear' })
    .raw()
    .toBuffer()
}
