// Each test builds on the ones before it.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { button, field, inspect, link, patiently, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { administrator, useAdministrator } from './administrator.ts'

const ROWS = Array.from({ length: 12 }, (_, at) => [`image-${at}`, `person-${at >> 1}`, 1 + (at % 6), 1 + (at % 5)])
const SAVE = `mutation { saveReport(dataset: "study", title: "Agreement", sections: [{ agreement: { a: "a", b: "b" } }]) { id } }`

describe.skipIf(!chromiumPath)('privacy in the browser and on the command line', () => {
  const session = useAdministrator()
  async function run(...args: string[]) {
    const { code, stdout, stderr } = await session.server.run(...args)
    expect(code, stderr).toBe(0)
    return stdout
  }
  let receipt: string

  test('the command shows what would go, and erases only when told to', async () => {
    writeFileSync(join(session.server.folder, 'study.csv'), ['id,person,a,b', ...ROWS].join('\n'))
    const table = ['study.csv', '--dataset', 'study', '--key', 'id']
    await run(
      'import',
      'labels',
      ...table,
      ...'--source a=a --source b=b --scale fitzpatrick --method image-expert'.split(' '),
    )
    await run('import', 'attributes', ...table, '--subject', 'person')
    await run('query', SAVE)
    await expect.poll(() => run('report', 'list', '--dataset', 'study'), patiently).toContain('Agreement')

    const erase = ['erase', 'subject', 'person-5', '--dataset', 'study']
    expect(await run(...erase)).toMatch(/2 {2}Images\n.*1 {2}Reports that.*Nothing was erased/s)
    expect(await run(...erase, '--yes')).toContain('Erased.')
    expect(await session.server.run(...erase)).toMatchObject({ code: 1, stderr: expect.stringContaining('no subject') })
    expect(await run('export', 'labels', '--dataset', 'study')).not.toMatch(/image-1[01]|person-5/)
  })

  test('an owner finds a subject, sees what goes, and erases them', async () => {
    const { page } = session
    await page.goto('/datasets/study')
    await link(page, 'Subjects').click()
    await link(page, 'person-4').waitFor()
    await inspect(page, 'subjects')
    await field(page, 'Find by key').fill('SON-2')
    await link(page, 'person-4').waitFor({ state: 'detached' })
    await button(page, 'Erase person-2').click()
    const dialog = page.getByRole('dialog')
    await dialog.getByRole('cell', { name: 'Labels' }).waitFor()
    expect(await tableRows(dialog, 'What goes with the subject')).toContainEqual(['Labels', '4'])
    expect(await button(dialog, 'Erase for ever').isDisabled()).toBe(true)
    await field(dialog, 'Type person-2 to confirm').fill('person-2')
    await inspect(page, 'erase-subject')
    await button(dialog, 'Erase for ever').click()
    await dialog.getByText('The subject is erased').waitFor()
    receipt = await dialog.locator('code').innerText()
    await inspect(page, 'erase-subject-done')
    await button(dialog, 'Done').click()
    await page.getByText('No subject has such a key.').waitFor()
  })

  test('the report says that it is redacted', async () => {
    const { page } = session
    await link(page, 'Reports').click()
    await page.getByText('since redacted').waitFor()
    await link(page, 'Agreement').click()
    await page.getByRole('note').getByText('can no longer be recomputed').waitFor()
    await page.frameLocator('iframe').getByText('can no longer be recomputed').waitFor()
    await page.getByRole('cell', { name: '8 (4 erased)' }).waitFor()
    await inspect(page, 'report-redacted')
  })

  test('the audit log has the erasures and the export, and names no subject', async () => {
    const { page } = session
    await link(page, 'Audit log').click()
    await page.getByText(receipt).waitFor()
    await page.getByText('Exported labels').waitFor()
    expect(await page.getByRole('main').innerText()).not.toContain('person-')
    await inspect(page, 'audit-log')
    await field(page, 'Show').selectOption('Deletions')
    await page.getByText('Exported labels').waitFor({ state: 'detached' })
    expect((await tableRows(page, 'Audit log')).map(([, who]) => who)).toEqual([
      expect.stringContaining(administrator.email),
      expect.stringContaining('Command line'),
    ])
    await link(page, 'Audit logs').click()
    await page.getByText('Became the first administrator').waitFor()
    await inspect(page, 'audit-log-server')
  })
})
