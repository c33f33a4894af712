// Synthetic close-ups of nine people's eyes, by day and under a warm lamp. Each test builds on the ones before it.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join as joinPath } from 'node:path'
import sharp from 'sharp'
import { beforeAll, describe, expect, test } from 'vitest'
import { eyePhoto, IRIS_COLOURS, type IrisColourName } from '../../apps/api/test/irises.ts'
import { syntheticEye } from '../../packages/vision/test/eyes.ts'
import { patch } from '../../packages/vision/test/photos.ts'
import { relit } from '../../packages/vision/test/portraits.ts'
import {
  button,
  download,
  field,
  figures,
  inspect,
  join,
  link,
  patiently,
  settle,
  tableRows,
} from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { publish } from './adjudication-steps.ts'
import { useAdministrator } from './administrator.ts'
import { addRaters, createDraft, fillDesign, openAdjudication, startCampaign } from './curator-steps.ts'
import { allSaved, begin, rateAll } from './rater-steps.ts'

const LAMP: [number, number, number] = [1, 0.9, 0.6]
const KEY_OF = { brown: 2, green: 3, blue: 4 }
const people = (Object.keys(KEY_OF) as IrisColourName[]).flatMap((colour) => [colour, colour, colour])
const photos = people.flatMap((colour, person) =>
  ['day', 'lamp'].map((light) => ({ key: `${colour}-${person}-${light}`, colour, person, light })),
)
const [WIDTH, HEIGHT, CORNER] = [300, 200, 30]
/** As `look` reads them. */
const GREYS_APART = 6

/** With the corner by which a blind rater knows a photo. */
async function numbered(png: Buffer, number: number) {
  const grey = GREYS_APART * number
  const corner = patch([grey, grey, grey], CORNER, CORNER).png()
  return sharp(png)
    .composite([{ input: await corner.toBuffer(), left: 0, top: 0 }])
    .removeAlpha()
    .png()
    .toBuffer()
}

describe.skipIf(!chromiumPath)('iris colour, from photos to a classified source', () => {
  const session = useAdministrator()
  const dialog = () => session.page.getByRole('dialog')
  const fact = (name: string) => dialog().locator(`dt:text-is("${name}") + dd`).innerText()

  async function run(line: string) {
    const { code, stderr } = await session.server.run(...line.split(' '))
    expect(code, stderr).toBe(0)
  }

  /** Through points of the photo in the dialog, in its pixels. */
  async function drag(...points: [x: number, y: number][]) {
    const { mouse } = session.page
    await settle(session.page)
    const box = (await dialog().locator('image').boundingBox())!
    for (const [at, [x, y]] of points.entries()) {
      await mouse.move(box.x + (x * box.width) / WIDTH, box.y + (y * box.height) / HEIGHT)
      if (at === 0) await mouse.down()
    }
    await mouse.up()
  }

  beforeAll(async () => {
    const write = (name: string, content: Buffer | string) =>
      writeFileSync(joinPath(session.server.folder, name), content)
    for (const folder of ['photos', 'more']) mkdirSync(joinPath(session.server.folder, folder))
    for (const [at, { key, colour, person, light }] of photos.entries()) {
      write(
        `photos/${key}.png`,
        await numbered(await eyePhoto(colour, person, light === 'lamp' ? { light: LAMP } : {}), at),
      )
    }
    write('photos/shut.png', await numbered(await eyePhoto('blue', 50, { closed: true }), photos.length))
    write('more/stranger.png', await eyePhoto('blue', 100))
    const rows = photos.map(({ key, person, light }) => `${key},p${person},${light}`)
    write('photos.csv', ['key,person,illumination', ...rows].join('\n'))
    await run('import images photos --dataset eyes')
    await run('import attributes photos.csv --dataset eyes --key key --subject person')
    await run('import images more --dataset more')
  })

  test('without a model, the page leads to a campaign, whose labels are published', async () => {
    const { page, browser, server } = session
    await page.goto('/datasets/eyes/iris?tab=models')
    expect(await button(page, 'Train a model').isDisabled()).toBe(true)
    await inspect(page, 'iris-no-model')
    await link(page, 'a new campaign on the iris scale').click()
    expect(await field(page, 'Scale').inputValue()).toBe('iris')
    await fillDesign(page, { fields: { Title: 'Eyes', 'Ratings per image': 1 } })
    await createDraft(page)
    await startCampaign(page)
    const [invitation] = await addRaters(page, ['rater@example.org'])

    const rater = await browser.newPage(server.url)
    await join(rater, invitation!, { name: 'Rater' })
    await link(rater, 'Start Eyes').click()
    await begin(rater)
    expect(await rateAll(rater, (at) => KEY_OF[photos[at]?.colour ?? 'blue'])).toHaveLength(photos.length + 1)
    await allSaved(rater)
    await rater.close()

    await openAdjudication(page, 'eyes-iris')
    await publish(page, { source: 'rated' })
  })

  test('irises are extracted, and a closed eye has its reason', async () => {
    const { page } = session
    await page.goto('/datasets/eyes')
    await link(page, 'Iris').click()
    await button(page, 'Extract irises').click()
    await field(page, 'Each photo shows').selectOption('CLOSE_UP')
    await button(page, 'Start').click()
    await page.getByText('19 photos: 18 with a colour, 1 closed.').waitFor()
    await inspect(page, 'iris-extract')
    await field(page, 'Show').selectOption('FAILED')
    await expect
      .poll(() => page.getByRole('article').allInnerTexts(), patiently)
      .toEqual([expect.stringMatching(/^shut[^]*looks closed/)])
    await page.goBack()
  })

  test('an eye shows its stages, and is corrected by pointer and by keyboard', async () => {
    const { page } = session
    const { x, y, radius } = (await syntheticEye({ colour: IRIS_COLOURS.blue, seed: 6 })).circle
    const stages = dialog().getByRole('list', { name: 'Stages' }).getByRole('img')
    await link(page, 'Eye of blue-6-day').click()
    await expect.poll(() => stages.count(), patiently).toBe(8)
    const [colour, pixels] = [await fact('Colour'), await stages.last().getAttribute('src')]
    await inspect(page, 'iris-stages')

    // Over the numbered corner, whose grey is known.
    await button(page, 'Draw a region').click()
    await drag([4, 4], [24, 4], [24, 24], [4, 24])
    expect(await field(page, 'Right edge, %').inputValue()).toBe('8')
    await button(page, 'Save and measure').click()
    await expect.poll(() => fact('Colour'), patiently).toBe('#484848')
    await expect.poll(() => stages.last().getAttribute('src'), patiently).not.toBe(pixels)
    await button(page, 'Remove the correction').click()
    await expect.poll(() => fact('Colour'), patiently).toBe(colour)

    await button(page, 'Correct the circle').click()
    await drag([40, 150], [60, 140])
    const typed = () =>
      Promise.all(
        ['Centre x', 'Centre y', 'Radius'].map(async (name) =>
          Math.round(Number(await field(page, name).inputValue())),
        ),
      )
    await drag([60 + (await typed())[2]!, 140], [80, 140])
    expect(await typed()).toEqual([60, 140, 20])
    await field(page, 'Centre x').fill(x.toFixed(1))
    await field(page, 'Centre y').fill(y.toFixed(1))
    await field(page, 'Radius').fill(radius.toFixed(1))
    await inspect(page, 'iris-circle')
    await field(page, 'Radius').press('Enter')
    await expect.poll(() => fact('Circle'), patiently).toBe('Corrected')

    await button(page, 'Draw a region').click()
    await inspect(page, 'iris-region')
    await button(page, 'Save and measure').click()
    await button(page, 'Redraw the region').waitFor()
    expect(await dialog().locator(':focus').count()).toBe(1)
    await page.reload()
    expect([await fact('Circle'), await fact('Radius')]).toEqual(['Corrected', radius.toFixed(1)])
  })

  test('a model is trained and tested, and classifies into a source', async () => {
    const { page } = session
    await page.goto('/datasets/eyes/iris?tab=models')
    await button(page, 'Train a model').click()
    await field(page, 'Colour space').selectOption('CIELAB')
    await field(page, 'Folds').fill('3')
    await page.getByRole('checkbox', { name: /^Correct for the light/ }).check()
    await inspect(page, 'iris-train')
    await button(page, 'Train').click()
    expect((await tableRows(page, 'Confusion matrix')).map((row) => row.slice(0, 5).join(' '))).toEqual([
      'Black 0 0 0 0',
      'Brown 0 6 0 0',
      'Green 0 0 6 0',
      'Blue 0 0 0 6',
    ])
    expect(await figures(page)).toEqual({
      'Mean rate over colours': '100.0%',
      'Photos tested': '18',
      'Colour space': 'CIELAB',
    })
    expect(page.url()).toContain('model=eye-colour&version=1')
    // Only the closed eye lacks a subject, and it was left out.
    expect(await page.getByText('without a subject').count()).toBe(0)
    expect((await download(button(page, 'CSV of “Colour spaces compared”'))).text).toMatch(
      /RGB[^]*HSV[^]*CIELAB,1,[^]*CIELUV/,
    )

    await button(page, 'Classify irises').click()
    await button(page, 'Classify').click()
    await page.getByText('Classified 18 images into the label source eye-colour-classified.').waitFor()
    await inspect(page, 'iris-model')
    await link(page, 'Compare with rated').click()
    await page.waitForURL(/compare\?a=rated&b=eye-colour-classified/)
    await page.getByText('so the two agree too well').first().waitFor()

    await page.goto('/datasets/eyes/images?image=green-3-lamp')
    expect(await fact('eye-colour-classified')).toMatch(/^Green\s+Green: \d+%/)
    await link(page, 'Eye of green-3-lamp').waitFor()
    await inspect(page, 'image-iris')
  })

  test('the model is copied to another dataset', async () => {
    const { page } = session
    await page.goto('/datasets/more/iris?tab=models')
    await button(page, 'Copy a model').click()
    await field(page, 'Name of the copy').fill('borrowed')
    await button(page, 'Copy').click()
    await page.getByRole('heading', { name: 'borrowed, version 1' }).waitFor()
    await page.getByText(/^eyes, at revision/).waitFor()
  })

  test('the lamp shifts the irises as its gains say, until the sclera corrects it', async () => {
    const { page } = session
    const rg = (rgb: ArrayLike<number>) => [0, 1].map((at) => rgb[at]! / (rgb[0]! + rgb[1]! + rgb[2]!))
    const lengths = Object.values(IRIS_COLOURS).map((rgb) => {
      const lit = rg(relit(Uint8Array.from(rgb), LAMP))
      return Math.hypot(...rg(rgb).map((value, at) => value - lit[at]!))
    })
    const planted = lengths.reduce((sum, length) => sum + length) / lengths.length
    const shift = async () => {
      await settle(page)
      const [row] = await tableRows(page, 'Shifts: Illumination')
      expect(row!.slice(0, 2)).toEqual(['day → lamp', '9'])
      return Number(row![2]!.slice(0, 6))
    }
    await page.goto('/datasets/eyes/iris?tab=influences')
    expect((await shift()) / planted).toBeCloseTo(1, 1)
    expect(await page.getByText('without a subject').count()).toBe(0)
    expect(await field(page, 'Eye colours').inputValue()).toBe('source:rated')
    expect((await download(button(page, 'CSV of “Eyes by chromaticity”'))).text).toMatch(
      /\nblue-6-lamp,SINGLE,Blue,#.*,lamp,/,
    )
    expect((await download(button(page, 'SVG of “Illumination”'))).text).toContain('day → lamp')
    await inspect(page, 'iris-influences')

    await page.getByRole('checkbox', { name: 'Correct for the light by the sclera' }).click()
    await page.reload()
    expect(await shift()).toBeLessThan(planted / 5)
    await page.getByRole('checkbox', { name: 'Only drawn regions' }).click()
    await page.getByText('1 eye, each in its own colour').waitFor()
  })

  test('an analyst reads, and is offered no change', async () => {
    const { page, browser, server } = session
    await link(page, 'Members').click()
    await button(page, 'Invite a member').click()
    await field(page, 'Email').fill('analyst@example.org')
    await button(page, 'Create link').click()
    const analyst = await browser.newPage(server.url)
    await join(analyst, await field(page, 'Invitation link').inputValue(), { name: 'Analyst' })
    const changes = button(analyst, /^(Extract irises|Correct the|Redraw|Remove the|Train a|Copy a|Classify)/)

    await analyst.goto('/datasets/eyes/iris?photo=blue-6-day&eye=SINGLE')
    await analyst.getByRole('img', { name: 'Stage 8' }).waitFor()
    expect(await changes.count()).toBe(0)
    await analyst.goto('/datasets/eyes/iris?tab=models')
    await tableRows(analyst, 'Confusion matrix')
    expect(await changes.count()).toBe(0)
  })
})
