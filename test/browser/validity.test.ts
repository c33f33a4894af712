// All data here are synthetic.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import fixture from '../../packages/core/fixtures/validity.json' with { type: 'json' }
import { button, field, figures, inspect, patiently, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

// One row a subject, with the figures that SciPy gives. The colorimeter reads the fixture's lightness.
const { rows, figures: expected } = fixture.cases[1]!
const tables = {
  people: [
    'id,group,type,l,a,b',
    ...rows.subject.map((id) => [`p${id}`, 'ABC'[rows.group[id]!], rows.category[id]! + 1, rows.lightness[id], 12, 18]),
  ],
  // Two cameras, one 8 too dark and one 8 too light.
  photos: [
    'key,id,camera,room,l,a,b',
    ...rows.reference.flatMap((l, id) =>
      l === null ? [] : [-8, 8].map((error) => [`i${id}c${error}`, `p${id}`, `c${error}`, 'studio', l + error, 13, 19]),
    ),
  ],
}
const shown = (value: number) => value.toFixed(3).replace('-', '−')

describe.skipIf(!chromiumPath)('the validity study in the browser', () => {
  const session = useAdministrator()

  test('measures and labels are set against a colorimeter, and saved as a report', async () => {
    const { page, server } = session
    const run = (command: string) => server.run(...`import ${command} --dataset lab`.split(' '))
    for (const [name, lines] of Object.entries(tables))
      writeFileSync(join(server.folder, `${name}.csv`), lines.join('\n'))
    await run('subjects people.csv --key id --columns group')
    await run('labels people.csv --key id --per subject --source type --scale fitzpatrick --method self-report')
    await run('readings people.csv --origin colorimeter --subject id --lab l,a,b')
    await run(
      'readings photos.csv --origin image --key key --subject id --lab l,a,b --device camera --environment room',
    )

    await page.goto('/datasets/lab/colour?tab=validity')
    await field(page, 'Groups').selectOption('group (subject)')
    await expect
      .poll(() => figures(page), patiently)
      .toMatchObject({
        'Kendall’s tau-b': shown(expected.tau),
        'Group’s |tau| − label’s': shown(expected.tauDifference),
      })
    await page.getByRole('columnheader', { name: 'Equal error rate' }).waitFor()
    const [raw, corrected, truth] = await tableRows(page, 'Measures')
    expect(raw![4]).toMatch(/^16\.0/)
    expect(corrected![6]).toContain(shown(expected.correlation))
    expect(truth![5]).toContain(`${(100 * expected.equalErrorRate).toFixed(1)}%`)
    await inspect(page, 'validity')

    await field(page, 'With the group').selectOption('C')
    await page.getByText(/^Among “A” and “C”/).waitFor()
    await button(page, 'Save as a report').first().click()
    await button(page, 'Save').click()
    await page.frameLocator('iframe').getByText('The equal error rate is between "A" and "C".').waitFor()
  })
})
