import { beforeAll, describe, expect, test } from 'vitest'
import { button, download, field, inspect, link, settle, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('the demo in the browser', () => {
  const session = useAdministrator()
  let demo: string

  beforeAll(async () => {
    await button(session.page, 'Generate the synthetic demo').click()
    await session.page.waitForURL('/datasets/*', { timeout: 120_000 })
    demo = new URL(session.page.url()).pathname
  })

  test('every page of the dataset passes axe, and says that the data is synthetic', async () => {
    const { page } = session
    await link(page, 'Overview').waitFor()
    const names = await page.getByRole('navigation', { name: 'Dataset' }).getByRole('link').allInnerTexts()
    expect(names).toContain('Compare')
    for (const name of names) {
      await link(page, name).click()
      await page.locator('[aria-current=page]', { hasText: name }).waitFor()
      await inspect(page, `demo-${name.toLowerCase()}`)
      expect(await page.getByText('Synthetic data', { exact: true }).isVisible(), name).toBe(true)
    }
    await link(page, 'Datasets').click()
    await page.getByRole('table').getByText('Synthetic data', { exact: true }).waitFor()
    await inspect(page, 'datasets')
  })

  test('its scores open by skin type, with the planted differential', async () => {
    const { page } = session
    await page.goto(`${demo}/scores`)
    const gaps = (await tableRows(page, 'Differentials')).filter(([name]) => name!.startsWith('Gap'))
    expect(gaps.map((row) => row[3]!.split(' minus')[0])).toEqual(['V-VI (highest)', 'V-VI (highest)'])
    expect((await download(button(page, 'SVG of “DET curves”'))).text).toContain('Synthetic data')
    await page.getByRole('tab', { name: 'Groups' }).click()
    await field(page, 'Crossed with').selectOption('subject:sex')
    await inspect(page, 'demo-scores-crossed')
  })

  test('the images that moved open one by one, with their pictures', async () => {
    const { page } = session
    await page.goto(`${demo}/compare`)
    await button(page, 'List the images that moved').click()
    const key = page.getByRole('dialog').locator('tbody').getByRole('button').first()
    const name = await key.innerText()
    await inspect(page, 'demo-moved')
    await key.click()
    const detail = page.getByRole('dialog', { name })
    await detail.getByText('Synthetic data', { exact: true }).waitFor()
    const width = await detail
      .getByAltText(`Image ${name}`)
      .evaluate(async (image) => image.decode().then(() => image.naturalWidth))
    expect(await detail.innerText()).toContain(`${width} × `)
    await inspect(page, 'demo-image')
  })

  test('every download says that it is synthetic', async () => {
    const { page } = session
    await page.goto(`${demo}/compare`)
    await field(page, 'Break down by').selectOption('age (subject)')
    expect((await tableRows(page, 'Breakdown by age (subject)')).length, 'ages fall into bins').toBeLessThan(8)
    await inspect(page, 'demo-breakdown')
    const charts = await button(page, /^SVG of/).all()
    expect(charts).toHaveLength(8)
    for (const chart of charts) {
      const svg = await download(chart)
      expect(svg.name).toMatch(/^synthetic-.*\.svg$/)
      expect(svg.text).toMatch(/^<svg .*Synthetic data.*<svg /s)
    }
    const csv = await download(button(page, 'CSV of “Confusion matrix”'))
    expect(csv.name).toMatch(/^synthetic-.*\.csv$/)
    expect(csv.text).toMatch(/,synthetic\n(.*,true\n)+$/)

    await link(page, 'Overview').click()
    await button(page, 'Export labels').click()
    expect((await download(page.getByRole('menuitem', { name: 'CSV' }))).name).toMatch(/synthetic.*\.csv$/)
  })

  async function runQuery() {
    const { page } = session
    // Until both editors have loaded, the button does nothing.
    for (const name of ['Query Editor', 'Result Window'])
      await page.getByRole('region', { name }).locator('.CodeMirror').waitFor()
    const [response] = await Promise.all([
      page.waitForResponse(
        (response) =>
          response.url().endsWith('/graphql') &&
          /"operationName":"(?!Introspection)/.test(response.request().postData()!),
      ),
      button(page, /^Execute query/).click(),
    ])
    await page.getByRole('region', { name: 'Result Window' }).getByText('"data"').waitFor()
    return { operation: response.request().postDataJSON().operationName, answer: await response.json() }
  }

  test('the query behind a chart runs in GraphiQL', async () => {
    const { page } = session
    await page.goto(`${demo}/compare`)
    await button(page, 'Query behind “Confusion matrix”').click()
    await link(page, 'Open in GraphiQL').click()
    expect((await runQuery()).answer).toMatchObject({ data: { dataset: { agreement: { n: expect.any(Number) } } } })
  })

  test('every example in GraphiQL runs', async () => {
    const { page } = session
    await page.goto('/graphiql')
    await button(page, /^Execute query/).waitFor()
    const operations = new Set()
    const titles = await field(page, 'Example').getByRole('option').allInnerTexts()
    for (const title of titles) {
      await field(page, 'Example').selectOption(title)
      await settle(page)
      const { operation, answer } = await runQuery()
      operations.add(operation)
      expect(Object.keys(answer), title).toEqual(['data'])
      expect(JSON.stringify(answer), title).not.toMatch(/"(dataset|agreement|bucketShift|reliability|panel)":null/)
    }
    for (const name of ['Agreement', 'Reliability', 'Consensus']) expect(operations).toContain(`${name}Example`)
    expect(operations.size).toBe(titles.length)
    await inspect(page, 'graphiql')
  })
})
