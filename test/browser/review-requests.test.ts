// An audit of synthetic predictions sends images to a panel's queue.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, figures, inspect, patiently } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { decide, openAdjudication } from './adjudication-steps.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('requests for review in the browser', () => {
  const session = useAdministrator()

  async function run(...args: string[]) {
    const { code, stderr } = await session.server.run(...args)
    expect(code, stderr).toBe(0)
  }

  test('a curator sees the reason and no outcome, decides one image and withdraws the rest', async () => {
    const { page, server } = session
    const rows = Array.from({ length: 60 }, (_, at) => {
      const type = at < 30 ? 2 : 3
      return [`k${at}`, type, type, at % 4 ? type : 5 - type, at % (type === 2 ? 10 : 3) ? 0.8765 : 0.1234, 1]
    })
    writeFileSync(join(server.folder, 'all.csv'), ['id,a,b,c,score,truth', ...rows].join('\n'))
    const file = 'all.csv --dataset study --key id'
    await run(...`import ratings ${file} --panel p --raters a,b,c --scale fitzpatrick --method image-crowd`.split(' '))
    await run(...`import predictions ${file} --name m --score score --truth truth`.split(' '))
    await run(
      'query',
      `mutation { sendForRelabelling(dataset: "study", panel: "p", count: 3,
        audit: { predictions: "m", by: [{ source: "p/a" }] }, sensitivity: { metric: ACCURACY, panels: ["p"] }) { sent } }`,
    )

    await openAdjudication(page, 'study', 'p')
    const current = page.getByRole('region', { name: 'Current image' })
    expect(await current.innerText()).toMatch(/Sent for review.*Its label matters.*Sent by Command line/s)
    expect(await page.locator('main').innerText()).not.toMatch(/8765|1234/)
    await inspect(page, 'adjudicate-requested')
    await decide(page, '3')
    const waiting = async () => (await figures(page))['Sent for review']
    await expect.poll(waiting, patiently).toBe('2')

    await button(page, 'Withdraw the requests for review').click()
    await button(page.getByRole('dialog'), 'Withdraw the requests').click()
    await expect.poll(waiting, patiently).toBeUndefined()
    expect(await figures(page)).toMatchObject({ 'Settled by curators': '1' })
  })
})
