// A synthetic close-up: Monk's swatch 6, with swatch 10 in its top left quarter and swatch 1 in the bottom right corner.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { patch, type Rgb } from '../../packages/vision/test/photos.ts'
import { button, field, inspect, patiently } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('measuring skin in the browser', () => {
  const session = useAdministrator()

  test('photos are measured, and a region is drawn by pointer or by keyboard', async () => {
    const { page, server } = session
    const folder = join(server.folder, 'photos')
    mkdirSync(folder)
    const part = async (rgb: Rgb, side: number, at: number) => ({
      input: await patch(rgb, side, side).png().toBuffer(),
      left: at,
      top: at,
    })
    const parts = [await part([41, 36, 32], 200, 0), await part([246, 237, 228], 100, 300)]
    await patch([160, 126, 86], 400, 400).composite(parts).toFile(join(folder, 'arm.png'))
    await patch([99, 99, 99]).toFile(join(folder, 'grey.png'))
    await server.run('import', 'images', 'photos', '--dataset', 'study')

    await page.goto('/datasets/study/colour?tab=measure')
    await field(page, 'Mask').selectOption('Close-up')
    await button(page, 'Measure photos').click()
    await inspect(page, 'measure-start')
    await button(page, 'Start').click()
    await page.getByText('The colours are in the reading set pixels-close-up.').waitFor()
    await page.getByRole('article', { name: 'grey' }).getByText('The photo is greyscale').waitFor()
    const arm = page.getByRole('article', { name: 'arm' })
    const monk = () => arm.locator('dt:text("Nearest Monk") + dd').innerText()
    await expect.poll(monk, patiently).toBe('6')
    await inspect(page, 'measure')

    await button(arm, 'Draw a region on arm').click()
    await inspect(page, 'measure-draw')
    const { x, y, width, height } = (await page.getByRole('dialog').locator('image').boundingBox())!
    await page.mouse.move(x + 0.1 * width, y + 0.1 * height)
    await page.mouse.down()
    await page.mouse.move(x + 0.4 * width, y + 0.1 * height, { steps: 3 })
    await page.mouse.move(x + 0.4 * width, y + 0.4 * height, { steps: 3 })
    await page.mouse.up()
    expect(await field(page, 'Right edge, %').inputValue()).toBe('40')
    await button(page, 'Save and measure').click()
    await expect.poll(monk, patiently).toBe('10')

    await button(arm, 'Redraw a region on arm').click()
    for (const [edge, value] of Object.entries({ Left: '80', Top: '80', Right: '95', Bottom: '95' })) {
      await field(page, `${edge} edge, %`).fill(value)
    }
    await page.keyboard.press('Enter')
    await expect.poll(monk, patiently).toBe('1')

    await page.goto('/datasets/study/images?image=arm')
    await page.getByRole('img', { name: 'Close-up on arm' }).waitFor()
    await inspect(page, 'image-skin')
  })
})
