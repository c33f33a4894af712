// Synthetic predictions, through the wizard and out again.
import { describe, expect, test } from 'vitest'
import { button, download, field, figures, inspect, link, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('prediction sets in the browser', () => {
  const session = useAdministrator()
  const upload = (name: string, lines: string[]) =>
    session.page
      .getByLabel('Files to import')
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(lines.join('\n')) })
  const value = (group: string, name: string) =>
    session.page.getByRole('group', { name: group }).getByRole('checkbox', { name, exact: true })

  test('the columns are guessed, and the positive values are picked from the whole file', async () => {
    const { page } = session
    // Sorted, so that the preview shows only one diagnosis.
    const diagnoses = [...Array<string>(25).fill('NEV'), 'MEL', 'MEL', '<b>BCC</b>', 'unsure']
    const rows = diagnoses.map((diagnosis, at) => `${at}.png,p${at % 7},${diagnosis},0.${at + 10}1`)
    await upload('study.csv', ['img_id,patient_id,diagnosis,probability', ...rows])
    expect(await field(page, 'Score column').inputValue()).toBe('probability')
    await field(page, 'Name of the prediction set').fill('net & co')
    await value('Positive values', 'MEL (2)').waitFor()
    expect(await button(page, 'Check without storing').isDisabled()).toBe(true)
    await value('Positive values', 'MEL (2)').check()
    await value('Positive values', '<b>BCC</b> (1)').check()
    await value('Values to leave out', 'unsure (1)').check()
    await inspect(page, 'import-predictions')
    await button(page, 'Check without storing').click()
    await page.getByText('3 positive, 1 left out').waitFor()
    expect(await figures(page)).toMatchObject({ Predictions: '28' })
    await inspect(page, 'import-predictions-check')
    await button(page, 'Import').click()
    expect(await link(page, 'Audit the predictions').getAttribute('href')).toBe(
      '/datasets/study/audit?predictions=net+%26+co',
    )
  })

  test('classes need no choice, and the overview lists and exports both sets', async () => {
    const { page } = session
    await page.goto('/datasets/study/import')
    await upload('classes.csv', ['image,prediction,label', '0,mel,MEL', '1,NEV,MEL'])
    await button(page, 'Check without storing').click()
    await button(page, 'Import').click()
    await link(page, 'Open the dataset').click()
    await link(page, 'classes').waitFor()
    expect((await tableRows(page, 'Prediction sets')).map((row) => row.slice(0, 3))).toEqual([
      ['net & co', '28', '3 positive (MEL, <b>BCC</b>)'],
      ['classes', '2', '2 classes'],
    ])
    await inspect(page, 'overview-predictions')
    await button(page, 'Export classes').click()
    expect(await download(page.getByRole('menuitem', { name: 'CSV' }))).toEqual({
      name: 'study-classes-predictions.csv',
      text: 'key,subject,predicted,truth\n0,p0,MEL,MEL\n1,p1,NEV,MEL\n',
    })
  })
})
