import { expect, test } from 'vitest'
import { syntheticEye } from '../test/eyes.ts'
import type { Landmarks } from './face/find-faces.ts'
import { readEyePicture } from './iris/eye-picture.ts'
import { wearsGlasses } from './iris/glasses.ts'
import { withOpenCv } from './opencv.ts'

const BLOCK = 256
/** Above all that the library and the work on one eye take. */
const CEILING = 32 * 2 ** 20

/** The heap starts large and never shrinks, so its size hides a leak. This counts the room that is left in it. */
const freeBytes = () =>
  withOpenCv((cv) => {
    const heap = cv as unknown as { _malloc(bytes: number): number; _free(address: number): void }
    const blocks = [heap._malloc(BLOCK)]
    while (blocks.at(-1)! < CEILING) blocks.push(heap._malloc(BLOCK))
    for (const block of blocks) heap._free(block)
    return BLOCK * blocks.length
  })

test('eyes, glasses and work that throws leave nothing in the WebAssembly heap', async () => {
  const { png } = await syntheticEye({ colour: [104, 66, 38], seed: 1 })
  const size = { width: 300, height: 200 }
  const corners: Landmarks = Object.assign([], { 133: { x: 100, y: 80 }, 362: { x: 200, y: 80 } })
  const work = async () => {
    await readEyePicture(png, { left: 0, top: 0, ...size })
    await wearsGlasses(png, corners, size)
    const failing = withOpenCv((cv, own) => {
      own(new cv.Mat(50, 50, cv.CV_8UC1))
      throw new Error('stopped')
    })
    await expect(failing).rejects.toThrow('stopped')
  }
  await work()
  const before = await freeBytes()
  for (let eye = 0; eye < 30; eye++) await work()
  const after = await freeBytes()
  expect(before - after).toBeLessThan(2000)

  const stray = await withOpenCv((cv) => new cv.Mat(50, 50, cv.CV_8UC1))
  expect(after - (await freeBytes())).toBeGreaterThan(2000)
  stray.delete()
})
