// Synthetic exports of other tools, through the wizard and out again.
import { describe, expect, test } from 'vitest'
import { zipOf } from '../../apps/api/test/photos.ts'
import { annotation, choice, cvatXml, mturkCsv, tag, task } from '../../apps/api/test/tool-exports.ts'
import { button, download, field, figures, inspect, link, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)("other tools' files in the browser", () => {
  const session = useAdministrator()

  const choose = (files: Record<string, string | Buffer>) =>
    session.page
      .getByLabel('Files to import')
      .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })))
  async function chooseAnother(files: Record<string, string | Buffer>) {
    await link(session.page, 'Panels').click()
    await link(session.page, 'Import ratings').click()
    await choose(files)
  }
  async function importAndExport() {
    const { page } = session
    await button(page, 'Import').click()
    await link(page, 'Open the panel').click()
    await button(page, 'Export ratings').click()
    return (await download(page.getByRole('menuitem', { name: 'For crowd-kit' }))).text
  }

  test('Label Studio JSON shows its faults by task, and then what was left out', async () => {
    const { page } = session
    const annotations = [
      annotation(1, '', { result: [choice('Type II'), choice('yes', '<b>sure</b>')] }),
      annotation(2, 'Blurry'),
      annotation(3, [], { was_cancelled: true }),
    ]
    const tasks = [task(41, '/data/upload/1/9b2b31a0-a.jpg', annotations, { predictions: [1] }), task(42, 'b.jpg', [])]
    await choose({ 'study.json': JSON.stringify(tasks) })
    await field(page, 'Rating').selectOption('tone')
    await field(page, 'Scale').selectOption('fitzpatrick')
    await field(page, 'Method').selectOption('IMAGE_EXPERT')
    await inspect(page, 'import-label-studio')
    await button(page, 'Check without storing').click()
    expect((await tableRows(page, 'Faults'))[0]!.slice(0, 4)).toEqual(['study.json', '41', 'tone', 'Blurry'])

    await button(page, 'Back').click()
    await field(page, 'Other values that mean an abstention').fill('blurry')
    await button(page, 'Check without storing').click()
    await page.getByText("Left out: tasks or images without a rating (1), a model's predictions (1).").waitFor()
    expect(await figures(page)).toMatchObject({ Ratings: '1', Skips: '1' })
    await inspect(page, 'import-label-studio-check')
    expect(await importAndExport()).toBe('task,worker,label\na,1,2\n')

    await button(page, 'Export ratings').click()
    await inspect(page, 'panel-export')
    const file = await download(page.getByRole('menuitem', { name: 'Label Studio JSON, with raters' }))
    expect(JSON.parse(file.text)[0].annotations).toHaveLength(3)
  })

  test("CVAT's zips are told from zips of pictures, and each gets its rater", async () => {
    const { page } = session
    const zip = (label: string) => zipOf({ 'annotations.xml': cvatXml({ 'a.jpg': tag(label) }) })
    await chooseAnother({ 'ann.zip': await zip('I'), 'job_12.zip': await zip('III') })
    await field(page, 'Rater of job_12.zip').fill('bo')
    await field(page, 'Method').selectOption('IMAGE_EXPERT')
    await inspect(page, 'import-cvat')
    await button(page, 'Check without storing').click()
    expect(await importAndExport()).toBe('task,worker,label\na,ann,1\na,bo,3\n')
  })

  test('an MTurk batch needs no choices', async () => {
    const { page } = session
    const rows = [
      ['W1', 'Approved', 'https://example.org/a.jpg', 'Type IV'],
      ['W2', 'Rejected', 'https://example.org/a.jpg', 'Type I'],
    ]
    await chooseAnother({ 'batch.csv': mturkCsv(['tone'], rows) })
    await button(page, 'Check without storing').click()
    await page.getByText('Left out: rejected work (1).').waitFor()
    expect(await importAndExport()).toBe('task,worker,label\na,W1,4\n')
  })
})
