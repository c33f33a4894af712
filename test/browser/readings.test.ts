// Synthetic readings, through the wizard and the form, and on to a label source.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, download, field, inspect, link, patiently, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

const file = (name: string, lines: string[]) => ({ name, mimeType: '', buffer: Buffer.from(lines.join('\n')) })
const saveFile = (subject: string, lightness: number[]) =>
  file(`2024-03-04 10-00-00 - ${subject}.cmf`, [
    'Time\t2024-03-04 10-00-00\tSynthetic\t\t\t63,463;26,867',
    '',
    'Label   \tDate    \tEryth.\tMelanin\tCIE-L*\tCIE-a*\tCIE-b*\tsR\tsG\tsB',
    ...lightness.map((l, at) => `Neck ${at + 1}  \t04/03/2024 09:5${at}:00\t12,2\t29,1\t${l}\t9,5\t15\t190\t154\t136`),
  ])

describe.skipIf(!chromiumPath)('readings in the browser', () => {
  const session = useAdministrator()

  test('they are imported, checked, entered and made into labels', async () => {
    const { page } = session
    async function runImport() {
      await button(page, 'Check without storing').click()
      await button(page, 'Import').click()
      await link(page, 'See the readings').click()
    }
    await page.getByLabel('Files to import').setInputFiles([saveFile('S1', [60, 62, 40]), saveFile('S2', [35, 36])])
    await field(page, 'Dataset').fill('lab')
    await runImport()

    const flagged = page.getByRole('table', { name: 'Repeats that disagree' })
    await button(page, /S1 L\* 54\.0.*1 flagged$/).waitFor()
    expect(await tableRows(page, 'Repeats that disagree')).toEqual([
      expect.arrayContaining(['S1', '40.0', '4 Mar 2024, 09:52']),
    ])
    await inspect(page, 'readings')
    await button(flagged, /^Withdraw/).click()
    await button(page, /S1 L\* 61\.0.*2 readings$/).click()
    await expect.poll(async () => (await tableRows(page, 'Readings of S1')).length, patiently).toBe(2)
    await page.goBack()

    await button(page, 'Enter readings').click()
    await field(page, 'Colour as').selectOption('sRGB')
    await field(page, 'Subject').focus()
    await page.keyboard.type('S3')
    for (const text of ['cheek', '', '160', '126', '86', '158', '125', '85']) {
      await page.keyboard.press('Tab')
      await page.keyboard.type(text)
    }
    await page.getByRole('img', { name: 'Swatch #a07e56' }).waitFor()
    await inspect(page, 'readings-form')
    await field(page, 'B of repeat 2').press('Enter')
    await page.getByText('Saved 2 readings of S3, who is new').waitFor()
    await page.keyboard.press('Escape')

    await button(page, 'Make labels from colorimeter').click()
    await field(page, 'Categories').selectOption('Bins of L*')
    await button(page, 'Make the source').click()
    await page.getByText('Stored 3 labels in colorimeter-labels.').waitFor()
    await inspect(page, 'readings-source')

    await page.goto('/datasets/lab/import')
    await page
      .getByLabel('Files to import')
      .setInputFiles(file('more.csv', ['subject,site,L1,a1,b1,L2,a2,b2', 'S4,neck,50,9,16,51,9,17']))
    expect(await field(page, 'b\\* of repeat 2').inputValue()).toBe('b2')
    await inspect(page, 'import-readings')
    await runImport()
    await button(page, 'Export colorimeter').click()
    const { text } = await download(page.getByRole('menuitem', { name: 'CSV' }))
    expect(
      text
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(',')[0]),
    ).toEqual(['S1', 'S1', 'S2', 'S2', 'S3', 'S3', 'S4', 'S4'])
  })

  test('colours of uncontrolled images carry a caution', async () => {
    const { page, server } = session
    writeFileSync(join(server.folder, 'colours.csv'), 'id,L,a,b\nphoto,65,10,15\n')
    await server.run(...'import readings colours.csv --dataset web --origin image --key id --lab L,a,b'.split(' '))
    await page.goto('/datasets/web/colour')
    await page.getByText('whose environment was not always recorded').waitFor()
    await inspect(page, 'readings-of-images')
  })
})
