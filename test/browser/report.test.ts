// All data here are synthetic.
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, download, field, inspect, link, phone, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

// scikit-learn gives a quadratic kappa of 0.377358.
const table = 'id,x,y\np,1,2\nq,2,6\nr,6,6\ns,6,2\nt,1,1\nu,2,2\n'
const title = '<b>x</b> | [a](b)'

describe.skipIf(!chromiumPath)('reports in the browser', () => {
  const session = useAdministrator()

  test('a comparison and a panel are saved, shown, downloaded, printed and deleted', async () => {
    const { page, server } = session
    writeFileSync(join(server.folder, 't.csv'), table)
    const from = 't.csv --dataset d --key id --scale fitzpatrick --method image-crowd'
    await server.run(...`import labels ${from} --source <a&"=x --source b=y`.split(' '))
    await server.run(...`import ratings ${from} --panel p --raters x,y`.split(' '))

    await page.goto('/datasets/d/compare')
    await button(page, 'Save as a report').click()
    await field(page, 'Title').fill(title)
    await page.keyboard.press('Enter')
    const shown = page.frameLocator('iframe')
    await shown.getByRole('heading', { name: title, exact: true }).waitFor()
    await shown.getByRole('row', { name: /^Quadratic kappa 0\.377/ }).waitFor()
    await inspect(page, 'report')

    const { text: input } = await download(link(page, 'Input 1'))
    const html = await download(link(page, 'Download HTML'))
    expect(html.name).toMatch(/^d-report-\w{8}\.html$/)
    expect(html.text).toContain(createHash('sha256').update(input).digest('hex'))
    // An image that is not well-formed XML fails to decode.
    const charts = (await download(link(page, 'Download Markdown'))).text.match(/data:image\S+/g)!
    const widths = await page.evaluate((charts) => {
      const images = charts.map((src) => Object.assign(new Image(), { src }))
      return Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth)))
    }, charts)
    expect(widths).toEqual([660, 660, 660])

    await shown.locator('body').evaluate((body) => void (window.print = () => (body.dataset.printed = 'yes')))
    await button(page, 'Print').click()
    await shown.locator('body[data-printed]').waitFor()
    const alone = await page.context().newPage()
    await alone.goto((await page.locator('iframe').getAttribute('src'))!)
    await inspect(alone, 'report-alone')
    const drawnWidths = () =>
      alone.locator('svg:visible').evaluateAll((charts) => charts.map((chart) => chart.getAttribute('width')))
    expect(await drawnWidths()).toEqual(['660', '660', '660'])
    await alone.setViewportSize(phone)
    expect(await drawnWidths()).toEqual(['360', '360', '360'])
    await alone.emulateMedia({ media: 'print' })
    expect(await drawnWidths()).toEqual(['660', '660', '660'])
    await alone.close()

    await page.goto('/datasets/d/panels/p')
    await page.getByRole('tab', { name: 'Reliability' }).click()
    await button(page, 'Save as a report').click()
    await button(page, 'Save').click()
    await shown.getByRole('heading', { name: 'Reliability of the panel "p"' }).waitFor()

    await link(page, 'Reports').click()
    expect((await tableRows(page, 'Reports')).map((row) => row.slice(0, 2))).toEqual([
      ['Reliability of p', 'reliability'],
      [title, 'agreement'],
    ])
    await inspect(page, 'reports')
    await button(page, `Delete “${title}”`).click()
    await button(page.getByRole('dialog'), 'Delete').click()
    await link(page, title).waitFor({ state: 'detached' })
  })
})
