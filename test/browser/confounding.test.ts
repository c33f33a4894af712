// All data here are synthetic.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, download, field, inspect, patiently, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

// Each subject has two photos, one 20 too dark and one 20 too light, so their mean is the true lightness.
const people = Array.from({ length: 300 }, (_, at) => ({ id: `p${at}`, at, l: 36 + 16 * (at % 2) + ((at * 7) % 17) }))
const tables = {
  people: ['id,race,age,l,a,b', ...people.map(({ id, at, l }) => [id, 'BW'[at % 2], 20 + ((at * 11) % 47), l, 9, 15])],
  photos: [
    'key,id,camera,l,a,b',
    ...people.flatMap(({ id, l }) => [-20, 20].map((error) => [id + error, id, `c${error}`, l + error, 9, 15])),
  ],
}

describe.skipIf(!chromiumPath)('the confounding check in the browser', () => {
  const session = useAdministrator()

  test('a study is planned without readings, and then checked on its own subjects and saved', async () => {
    const { page, server } = session
    const run = (command: string) => server.run(...`import ${command} --dataset lab`.split(' '))
    const risks = async () => (await tableRows(page, 'Versions of lightness')).map((row) => row.slice(0, 2).join(': '))
    for (const [name, rows] of Object.entries(tables))
      writeFileSync(join(server.folder, `${name}.csv`), rows.join('\n'))
    await run('subjects people.csv --key id --columns race age')

    await page.goto('/datasets/lab/colour?tab=confounding')
    await page.getByText('The cohort is synthetic.').waitFor()
    await inspect(page, 'confounding-plan')
    await field(page, 'r of each measured version').fill('0.3, 1.2')
    await page.getByText('Give up to 8 numbers from 0 to 1.').waitFor()
    await field(page, 'r of each measured version').fill('0.3, 1')
    await page.keyboard.press('Enter')
    await expect
      .poll(risks, patiently)
      .toEqual(['True lightness: Low', 'Measured at r = 0.3: High', 'Measured at r = 1: Low'])
    expect((await download(button(page, 'CSV of “How often each term is kept”'))).text).toMatch(
      /^synthetic,lightness,/m,
    )

    await run('readings people.csv --origin colorimeter --subject id --lab l,a,b')
    await run('readings photos.csv --origin image --key key --subject id --lab l,a,b --device camera')
    await page.goto('/datasets/lab/colour?tab=confounding')
    await field(page, 'Group, which has no effect').selectOption('race (subject)')
    // The group leaves the list of covariates, which moves the others.
    await page.getByRole('checkbox', { name: 'race (subject)' }).waitFor({ state: 'detached' })
    await page.getByRole('checkbox', { name: 'age (subject)' }).click()
    await page.getByText('age, per SD').waitFor()
    await field(page, 'Measured version 2').selectOption('image')
    await field(page.getByRole('group', { name: 'Readings for measured version 2' }), 'Correction').selectOption(
      'DEVICE',
    )
    await expect
      .poll(risks, patiently)
      .toEqual(['True lightness: colorimeter: Low', 'image: High', 'image, corrected by device: Low'])
    await page.getByText('whose environment was not always recorded').waitFor()
    await inspect(page, 'confounding')

    await button(page, 'Save as a report').click()
    await button(page, 'Save').click()
    const shown = page.frameLocator('iframe')
    await shown.getByText('"race" would probably be blamed').waitFor()
    await shown.getByRole('row', { name: /^age, per SD \(0\.0100\) image 0\.0/ }).waitFor()
    await page.goto((await page.locator('iframe').getAttribute('src'))!)
    await inspect(page, 'confounding-report')
  })
})
