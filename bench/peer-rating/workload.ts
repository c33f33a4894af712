// The campaign of rows/rating.ts, without the gold images and repeats.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'

export const RATINGS_PER_IMAGE = 3
export const CHOICES = ['1', '2', '3', '4', '5', '6']
export const ANSWER = '3'
const PICTURES = 20

export const pictureOf = (image: number): string => `${image % PICTURES}.jpg`
export const emailOf = (rater: number): string => `rater-${rater}@example.org`

/** Made as in test/support/large-campaign.ts. */
export async function writePictures(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true })
  for (let at = 0; at < PICTURES; at++) {
    const noise = { type: 'gaussian', mean: 80 + 5 * at, sigma: 4 } as const
    const create = { width: 800, height: 600, channels: 3, background: 'grey', noise } as const
    await sharp({ create }).toFile(join(folder, pictureOf(at)))
  }
}
