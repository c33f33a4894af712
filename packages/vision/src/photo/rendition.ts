import { openPhoto } from './open-photo.ts'

const SIZES = {
  thumbnail: { side: 320, quality: 85 },
  full: { side: 4096, quality: 95 },
}

export type RenditionSize = keyof typeof SIZES

export const RENDITION_TYPE = 'image/jpeg'
/** Raise it whenever a photo would be rendered differently, so that stored renditions are made again. */
export const RENDITION_VERSION = 1

/** A photo for a network: stretched to a square, as a PNG without metadata. */
export const squarePhoto = (photo: Uint8Array | string, side: number): Promise<Buffer> =>
  openPhoto(photo).resize(side, side, { fit: 'fill' }).png().toBuffer()

/** A photo for the screen, never enlarged. sharp writes no metadata unless asked to. */
export function renderPhoto(photo: Uint8Array | string, size: RenditionSize): Promise<Buffer> {
  const { side, quality } = SIZES[size]
  return (
    openPhoto(photo)
      .resize(side, side, { fit: 'inside', withoutEnlargement: true })
      // JPEG's default halves the resolution of colour, which is the very thing being judged.
      .jpeg({ quality, chromaSubsampling: '4:4:4' })
      .toBuffer()
  )
}
