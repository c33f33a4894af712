// Synthetic scores, through the wizard.
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { button, field, figures, inspect, link, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('importing scores in the browser', () => {
  const session = useAdministrator()
  const upload = (name: string, content: string | Buffer, label = 'Files to import') =>
    session.page.getByLabel(label).setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) })
  async function check(direction: string) {
    await field(session.page, 'The scores are').selectOption(direction)
    await button(session.page, 'Check without storing').click()
    await session.page.getByText('No faults found').waitFor()
    return figures(session.page)
  }

  test('the columns of a gzipped table are guessed, and what is left out is shown', async () => {
    const { page } = session
    const rows = ['a1,a2,0.9,1', 'a2,a1,0.9,1', 'a1,b1,0.2,0', 'a2,b1,0.1,0', 'b1,b1,1,1', 'a1,b2,,0']
    await upload('veins.csv.gz', gzipSync(['probe,reference,score,genuine', ...rows].join('\n')))
    expect(await field(page, 'Mated column').inputValue()).toBe('genuine')
    await field(page, 'Dataset').fill('study')
    await field(page, 'Drop repeats').check()
    await inspect(page, 'import-scores')
    expect(await check('SIMILARITY')).toMatchObject({ Mated: '1', 'Non-mated': '2' })
    await page.getByText('1 self-comparison, 1 failed comparison, 1 repeat.').waitFor()
    await inspect(page, 'import-scores-check')
    await button(page, 'Import').click()
    expect(await link(page, 'Analyse the scores').getAttribute('href')).toBe('/datasets/study/scores?scores=veins')
  })

  test("bob's columns are recognised", async () => {
    const { page } = session
    await page.goto('/datasets/study/import')
    await upload('scores-dev', 'a a a1 0.9\nb a a1 0.2\n')
    expect((await tableRows(page, 'Preview'))[0]).toEqual(['a', 'a', 'a1', '0.9'])
    expect(await check('SIMILARITY')).toMatchObject({ Mated: '1', 'Non-mated': '1' })
  })

  test('a list asks for its second file', async () => {
    const { page } = session
    await page.goto('/datasets/study/import')
    await upload('genuine.txt', '0.1\n0.2\n')
    expect(await button(page, 'Check without storing').isDisabled()).toBe(true)
    await upload('impostor.txt', '0.7\n0.8\n0.9\n', 'List of non-mated scores')
    await inspect(page, 'import-score-lists')
    expect(await check('DISTANCE')).toMatchObject({ Mated: '2', 'Non-mated': '3' })
  })
})
