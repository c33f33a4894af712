import { InputError } from '@tonemark/core'
import sharp from 'sharp'
import { inPicture, MAX_HEIGHT } from './eye-frame.ts'
import { readEyePicture } from './eye-picture.ts'
import { irisPixels } from './iris-pixels.ts'
import type { EyeEdit, EyeFrame } from './iris-result.ts'

/** The paper's Figure 1, a to h. */
export type IrisStageName = 'ORIGINAL' | 'GREY' | 'FILLED' | 'EDGES' | 'CLEANED' | 'IRIS' | 'REFLECTIONS' | 'FINAL'

const CIRCLE_COLOUR = [255, 64, 64]

/**
 * Each step as a picture 200 pixels wide; the last three are transparent outside the iris. `iris` is the circle and
 * region in force. Throws InputError.
 */
export async function irisStages(
  photo: Uint8Array | string,
  frame: EyeFrame,
  iris: EyeEdit,
): Promise<{ name: IrisStageName; png: Uint8Array }[]> {
  if (frame.height > MAX_HEIGHT * frame.width) throw new InputError("An eye's frame is at most twice as high as wide.")
  const picture = await readEyePicture(photo, frame)
  const { width, height, data, grey, filled, glare, edges, cleaned } = picture
  const edit = inPicture(iris, frame, picture)
  const { iris: area, kept, sample } = irisPixels(picture, edit)

  const colour = (at: number): Uint8Array => data.subarray(3 * at, 3 * at + 3)
  const shade = (level: number): number[] => [level, level, level]
  const onCircle = (at: number): boolean => {
    if (!edit.circle) return false
    const { x, y, radius } = edit.circle
    return Math.abs(Math.hypot((at % width) + 0.5 - x, Math.floor(at / width) + 0.5 - y) - radius) < 0.75
  }
  const all = [...grey.keys()]
  const stages: [IrisStageName, number[], (at: number, rank: number) => ArrayLike<number>][] = [
    ['ORIGINAL', all, colour],
    ['GREY', all, (at) => shade(grey[at]!)],
    ['FILLED', all, (at) => shade(filled[at]!)],
    ['EDGES', all, (at) => shade(edges[at]!)],
    ['CLEANED', all, (at) => (onCircle(at) ? CIRCLE_COLOUR : shade(cleaned[at]!))],
    ['IRIS', area, colour],
    ['REFLECTIONS', area, (at) => shade(glare[at]!)],
    // Where there are more pixels than are sampled, each shows the sample that stands for it.
    ['FINAL', kept, (_, rank) => colour(sample[Math.floor(((rank + 0.5) * sample.length) / kept.length)]!)],
  ]
  return Promise.all(
    stages.map(async ([name, pixels, paint]) => {
      const rgba = new Uint8Array(4 * width * height)
      for (const [rank, at] of pixels.entries()) {
        rgba.set(paint(at, rank), 4 * at)
        rgba[4 * at + 3] = 255
      }
      return {
        name,
        png: await sharp(rgba, { raw: { width, height, channels: 4 } })
          .png()
          .toBuffer(),
      }
    }),
  )
}
