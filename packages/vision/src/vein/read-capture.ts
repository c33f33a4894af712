import { openPhoto } from '../photo/open-photo.ts'
import { damaged, type Raster, readRaster } from '../photo/raster.ts'

const SENSOR_BITS = [8, 10, 12, 14, 16]

/** An infrared camera often saves its 10 or 12 bits unscaled in a 16-bit file, which then looks black. */
async function gainOf(photo: Uint8Array | string): Promise<number> {
  const { depth, hasAlpha } = await openPhoto(photo).metadata()
  if (depth !== 'ushort') return 1
  const { channels } = await openPhoto(photo).stats()
  const brightest = Math.max(...channels.slice(0, hasAlpha ? -1 : undefined).map(({ max }) => max))
  return 2 ** (16 - SENSOR_BITS.find((bits) => brightest < 2 ** bits)!)
}

/** Throws UnreadablePhoto. */
export async function readCapture(photo: Uint8Array | string): Promise<Raster> {
  const gain = await gainOf(photo).catch((error: unknown) => {
    throw damaged(error)
  })
  return readRaster(photo, gain)
}
