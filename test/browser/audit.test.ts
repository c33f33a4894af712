import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { beforeAll, describe, expect, test } from 'vitest'
import { button, download, field, figures, inspect, link, patiently, settle, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

// Synthetic. Of each type's 100 images, the model gets these many wrong.
const errorsByType = [5, 5, 15, 15, 40, 40]
const images = errorsByType.flatMap((errors, type) =>
  Array.from({ length: 100 }, (_, at) => {
    const positive = at % 2 === 0
    const right = (at * 37) % 100 >= errors
    // Each of four raters puts about a fifth of the images one step away, by a hash that stands in for chance.
    const ratings = [0, 1, 2, 3].map((rater) => {
      const step = [-1, 1][createHash('sha256').update(`${type} ${at} ${rater}`).digest()[0]! % 10] ?? 0
      return Math.min(6, Math.max(1, type + 1 + step))
    })
    return { key: `t${type + 1}-${at}`, type: type + 1, at, positive, score: right === positive ? 0.9 : 0.1, ratings }
  }),
)
type Estimate = Record<'value' | 'low' | 'high', number>
const decimal = (value: number) => value.toLocaleString('en', { minimumFractionDigits: 3 })
const csv = (header: string, rows: unknown[][]) => [header, ...rows.map((row) => row.join())].join('\n')

describe.skipIf(!chromiumPath)('an audit in the browser', () => {
  const session = useAdministrator()
  const answer = (name: RegExp) => session.page.getByRole('region', { name })
  const tab = (name: string) => session.page.getByRole('tab', { name }).click()

  beforeAll(async () => {
    const { folder, run } = session.server
    const files = {
      'labels.csv': csv(
        'id,clinic,second,unrelated',
        images.map(({ key, type, at, ratings }) => [key, type, ratings[0], (Math.floor(at / 2) % 6) + 1]),
      ),
      'ratings.csv': csv(
        'id,rater,value',
        images.flatMap(({ key, ratings }) => ratings.slice(1).map((value, rater) => [key, `r${rater}`, value])),
      ),
      'fair.csv': csv(
        'id,score,truth',
        images.map(({ key, at, positive }) => [key, at >= 10 === positive ? 0.9 : 0.1, Number(positive)]),
      ),
    }
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
    mkdirSync(join(folder, 'photos'))
    for (const { key, at } of images.filter(({ type, at }) => type === 5 && at < 4)) {
      const picture = sharp({ create: { width: 32, height: 32, channels: 3, background: { r: 99, g: 70, b: at } } })
      await picture.toFile(join(folder, 'photos', `${key}.png`))
    }
    const scale = '--key id --scale fitzpatrick --method image-expert'
    for (const command of [
      `labels labels.csv --source clinic second unrelated ${scale}`,
      `ratings ratings.csv --panel crowd --rater rater --value value ${scale}`,
      'images photos',
    ])
      expect(await run(...`import ${command} --dataset synthetic`.split(' '))).toMatchObject({ code: 0 })
  })

  test('leads from an uploaded predictions file, through the verdict and a second look, to a report', async () => {
    const { page, server } = session
    await page.goto('/datasets/synthetic')
    await link(page.getByRole('navigation', { name: 'Dataset' }), 'Audit').click()
    await page.getByText('An audit needs a model’s predictions').waitFor()
    await link(page, 'Import predictions').click()
    const table = csv(
      'id,score,truth',
      images.map(({ key, score, positive }) => [key, score, Number(positive)]),
    )
    await page
      .getByLabel('Files to import')
      .setInputFiles({ name: 'model.csv', mimeType: 'text/csv', buffer: Buffer.from(table) })
    await button(page, 'Check without storing').click()
    await button(page, 'Import').click()
    await page.getByText('Imported.').waitFor()
    await link(page.getByRole('navigation', { name: 'Dataset' }), 'Audit').click()

    await answer(/^Is there a gap/)
      .getByText('is 95.0% for I-II and 60.0% for V-VI: a gap of 0.350')
      .waitFor()
    expect(await figures(page)).toEqual({
      Images: '600',
      'Accuracy, all images': '0.800',
      Gap: '0.350',
      'Lowest over highest': '0.632',
      'p-value': '< 0.001',
    })
    const groups = await tableRows(page, 'Every metric by group')
    expect(groups.map(([name, n, , positives, accuracy]) => [name, n, positives, accuracy!.slice(0, 5)])).toEqual([
      ['I-II', '200', '100', '0.950'],
      ['III-IV', '200', '100', '0.850'],
      ['V-VI', '200', '100', '0.600'],
      ['All images', '600', '300', '0.800'],
    ])
    expect((await download(button(page, 'CSV of “Each pair of groups”'))).text).toContain('\nI-II,V-VI,0.35,')
    expect((await download(button(page, 'CSV of “Reliability diagram”'))).text).toMatch(
      /\nV-VI,0.8,0.9,200,[\d.]+,0.6\n/,
    )
    const gapShown = (await download(button(page, 'SVG of “Accuracy by clinic”'))).text
    await inspect(page, 'audit')

    // Labels that have nothing to do with the model's errors show no gap.
    const verdict = answer(/^Does that survive/)
    await verdict.getByText('The gap depends on the labels').waitFor()
    await button(verdict, 'See the checks').click()
    await page.getByRole('listitem').filter({ hasText: 'unrelated' }).getByText('Disagrees').waitFor()
    await page.getByRole('checkbox', { name: /^unrelated/ }).click()
    await verdict.getByText('The gap holds').waitFor()
    await page.reload()
    await verdict.getByText('The gap holds').waitFor()
    expect((await download(button(page, 'CSV of “The audit under each source”'))).text).toContain('\nclinic,V-VI,0.6,')
    // The audit's own grouping merges only types with the same accuracy, and so hides nothing.
    const sweep = (await download(button(page, 'CSV of “Sweep over groupings”'))).text
    expect(sweep).toMatch(/\n"I-II, III-IV, V-VI",0.35,.*,600,,,,\n/)
    expect(sweep).toMatch(/\n"I, II, III-VI",.*,600,,(III|IV),(V|VI),0.25\n/)

    const correctedShown = (await download(button(page, 'SVG of “The gap without label noise”'))).text
    await inspect(page, 'audit-sensitivity')
    const address = page.url()

    const keyImages = (await tableRows(page, 'Labels that matter most')).map(([, key]) => key)
    const dialog = page.getByRole('dialog')
    await button(page, 'Send for a second look').click()
    await field(dialog, 'How many images').fill('5')
    await dialog.getByRole('radio', { name: 'Adjudication' }).check()
    await inspect(page, 'audit-send')
    await button(dialog, 'Send').click()
    await dialog.getByText('5 images are at the top of the adjudication queue of crowd.').waitFor()
    await page.keyboard.press('Enter')
    await page.waitForURL(/\/adjudicate/)
    const queue = await tableRows(page, 'Queue')
    expect(keyImages.map((key) => queue.findIndex((row) => row.includes(key!)))).toEqual([0, 1, 2, 3, 4])

    await page.goto(address)
    await button(page, 'Send for a second look').click()
    await field(dialog, 'How many images').fill('600')
    await button(dialog, 'Send').click()
    await dialog.getByText(/^4 images are in a new draft campaign.*skipped. They have no pixels/).waitFor()
    await link(dialog, 'Open the campaign').click()
    await page.getByRole('heading', { name: 'second-look-1' }).waitFor()

    await server.run(
      ...'import predictions fair.csv --dataset synthetic --name fair --key id --score score --truth truth'.split(' '),
    )
    await page.goto(address)
    await tab('Two models')
    await page
      .getByText('fair has the smaller gap, by 0.350. Over all images, fair has the better accuracy, by 0.100.')
      .waitFor()
    expect(await figures(page)).toMatchObject({ 'Gap of fair': '0.000', 'First gap minus second': '0.350' })
    await inspect(page, 'audit-versus')

    await tab('Groups')
    const shown = await tableRows(page, 'Every metric by group')
    const said = await verdict.locator('p').allInnerTexts()
    await button(page, 'Save as a report').click()
    await button(dialog, 'Save').click()
    const { text } = await download(link(page, 'Download JSON'))
    const { arguments: asked, figures: saved } = JSON.parse(text).sections[0]
    expect(asked).toMatchObject({
      labelSensitivity: { sources: ['second'], panels: ['crowd'] },
      versus: { predictions: 'fair' },
    })
    const order = ['ACCURACY', 'BALANCED_ACCURACY', 'SENSITIVITY', 'SPECIFICITY', 'AUC', 'ECE', 'BRIER']
    const printed = ({ value, low, high }: Estimate) => `${decimal(value)}${decimal(low)}–${decimal(high)}`
    expect(shown.map((row) => row.slice(4))).toEqual(
      [...saved.audit.groups, saved.audit.overall].map(({ metrics }) => order.map((name) => printed(metrics[name]))),
    )
    expect(saved.labelSensitivity.verdict.message).toBe(said.join('. '))
    const { gap } = saved.audit.disparities.ACCURACY
    const range = `${decimal(gap.low)} to ${decimal(gap.high)}`
    expect(gapShown).toContain(`Gap 0.350 (${range})`)
    expect(correctedShown).toContain(`Corrected: gap ${decimal(saved.labelSensitivity.correction.gap.value)} (`)
    const { text: html } = await download(link(page, 'Download HTML'))
    for (const words of ['The gap holds', range]) expect(html).toContain(words)
  }, 360_000)

  test('a part that is refused leaves the rest standing, and a damaged address is named', async () => {
    const { page } = session
    await page.goto('/datasets/synthetic/audit?predictions=model&tab=labels')
    await button(page, 'More settings').click()
    await field(page, 'Resamples').fill('20')
    await page.keyboard.press('Enter')
    await page
      .getByRole('alert')
      .getByText(/needs at least 100 resamples/)
      .waitFor()
    await page.getByRole('img', { name: 'The audit under each source' }).waitFor()

    await page.goto('/datasets/synthetic/audit?predictions=model&threshold=half')
    await page.getByText('The threshold in this address is “half”.').waitFor()
    await field(page, 'Threshold').fill('0.95')
    await page.keyboard.press('Enter')
    await expect.poll(() => figures(page), patiently).toMatchObject({ 'Accuracy, all images': '0.500', Gap: '0.000' })
    await field(page, 'Crossed with').selectOption('source:unrelated')
    await settle(page)
    expect(await tableRows(page, 'Every metric by group')).toHaveLength(3 * 3 + 1)
  })
})
