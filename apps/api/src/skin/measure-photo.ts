import { readFile } from 'node:fs/promises'
import type { Capture, Outline, SkinMask, SkinResult } from '@tonemark/vision'

export type PhotoMeasurement = Capture & { result: SkinResult }

/** Runs in a worker thread. Threads that only do arithmetic never load the image libraries. */
export async function measurePhoto(path: string, mask: SkinMask | Outline): Promise<PhotoMeasurement> {
  const { measureSkin, readCapture } = await import('@tonemark/vision')
  const content = await readFile(path)
  return { result: await measureSkin(content, mask), ...(await readCapture(content)) }
}
