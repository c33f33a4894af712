// These run in worker threads. Threads that only do arithmetic never load the image libraries.
import { readFile } from 'node:fs/promises'
import { irisColour, type Srgb } from '@tonemark/core'
import type { Capture, Eye, EyeEdit, EyeEdits, EyeFrame, Framing, IrisResult, IrisStageName } from '@tonemark/vision'

export type FoundEye = Omit<Extract<Eye, { failure: null }>, 'pixels'> & { colour: Srgb; pixelCount: number }
export type KeptEye = FoundEye | Exclude<Eye, { failure: null }>
export type KeptResult =
  (Omit<Extract<IrisResult, { failure: null }>, 'eyes'> & { eyes: KeptEye[] }) | Exclude<IrisResult, { failure: null }>

export interface PhotoIrises extends Capture {
  result: KeptResult
  /** Of each iris that was found, in turn. */
  pixels: Uint8Array
}

function withoutPixels(eye: Eye): KeptEye {
  if (eye.failure) return eye
  const { pixels, ...rest } = eye
  return { ...rest, colour: irisColour(pixels), pixelCount: pixels.length / 3 }
}

export async function extractPhoto(path: string, framing: Framing, edits: EyeEdits): Promise<PhotoIrises> {
  const { extractIrises, readCapture } = await import('@tonemark/vision')
  const content = await readFile(path)
  const [result, capture] = [await extractIrises(content, framing, edits), await readCapture(content)]
  if (result.failure) return { result, pixels: new Uint8Array(), ...capture }
  const pixels = Buffer.concat(result.eyes.flatMap((eye) => (eye.failure ? [] : [eye.pixels])))
  return { result: { ...result, eyes: result.eyes.map(withoutPixels) }, pixels: new Uint8Array(pixels), ...capture }
}

export async function drawIrisStages(
  path: string,
  frame: EyeFrame,
  iris: EyeEdit,
): Promise<{ name: IrisStageName; url: string }[]> {
  const { irisStages } = await import('@tonemark/vision')
  return (await irisStages(path, frame, iris)).map(({ name, png }) => ({
    name,
    url: `data:image/png;base64,${Buffer.from(png).toString('base64')}`,
  }))
}
