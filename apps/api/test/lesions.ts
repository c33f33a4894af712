// Synthetic lesions: on noisy skin, a malignant one has a dark blot, and a benign one has none.
import { fileURLToPath } from 'node:url'
import { seededRandom } from '@tonemark/core'
import sharp from 'sharp'

export const MOCK_TRAINER = fileURLToPath(new URL('mock-trainer.js', import.meta.url))

const SIDE = 32
const SKIN = { 1: [235, 200, 180], 3: [200, 150, 115], 5: [140, 95, 70] }

export function lesionPhoto(type: keyof typeof SKIN, malignant: boolean, seed: number) {
  const random = seededRandom(seed)
  const [x, y] = [12 + 8 * random(), 12 + 8 * random()]
  const pixels = Uint8Array.from({ length: 3 * SIDE * SIDE }, (_, at) => {
    const isBlot = malignant && Math.hypot((Math.floor(at / 3) % SIDE) - x, at / 3 / SIDE - y) < 8
    return (isBlot ? 0.15 : 1) * SKIN[type][at % 3]! + 20 * random()
  })
  return sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 3 } })
    .png()
    .toBuffer()
}

/** So many images of each Fitzpatrick type, half of them malignant, and two for each subject. */
export async function lesions(each: number, types: (keyof typeof SKIN)[] = [1, 3, 5], first = 0) {
  const rows = types.flatMap((type, group) =>
    Array.from({ length: each }, (_, at) => {
      const number = first + group * each + at
      return { key: `i${number}`, subject: `p${number >> 1}`, type, diagnosis: at % 4 < 2 ? 'BCC' : 'naevus', number }
    }),
  )
  const photos = rows.map(async ({ key, type, diagnosis, number }) => [
    `${key}.png`,
    await lesionPhoto(type, diagnosis === 'BCC', number),
  ])
  return {
    rows,
    files: Object.fromEntries(await Promise.all(photos)) as Record<string, Buffer>,
    table: ['key,subject,type,diagnosis', ...rows.map((row) => Object.values(row).slice(0, 4).join())].join('\n'),
  }
}
