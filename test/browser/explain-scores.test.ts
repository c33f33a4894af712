// All data here are synthetic. Group B's mated scores are lower in "near", and "far" holds a fair matcher's distances.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { syntheticComparisons } from '../../packages/core/src/biometrics/synthetic-scores.ts'
import { button, download, field, inspect, patiently, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

const people = Array.from({ length: 90 }, (_, at) => at)
const scores = (matedShift: number, sign: number) => {
  const groups = [{ subjects: 30 }, { subjects: 30, matedShift }, { subjects: 30 }]
  return [...syntheticComparisons({ seed: 5, captures: 3, groups })].map(({ probe, reference, similarity }) => [
    `i${probe}`,
    `i${reference}`,
    (sign * similarity).toFixed(4),
  ])
}
const tables = {
  images: ['id,person', ...people.flatMap((at) => [0, 1, 2].map((capture) => [`i${3 * at + capture}`, `s${at}`]))],
  people: [
    'id,group,age,l,a,b',
    ...people.map((at) => [`s${at}`, 'ABC'[Math.floor(at / 30)], 20 + ((at * 11) % 47), 30 + ((at * 7) % 41), 9, 15]),
  ],
  near: ['probe,reference,score', ...scores(-1.5, 1)],
  far: ['probe,reference,score', ...scores(0, -1)],
}

describe.skipIf(!chromiumPath)('what explains scores, in the browser', () => {
  const session = useAdministrator()
  const tick = (name: string) => session.page.getByRole('checkbox', { name, exact: true }).click()

  async function saveAndInspect(label: string, text: string, name: string) {
    const { page } = session
    await button(page, label).click()
    await button(page, 'Save').click()
    await page.frameLocator('iframe').getByText(text).waitFor()
    await page.goto((await page.locator('iframe').getAttribute('src'))!)
    await inspect(page, name)
  }

  beforeAll(async () => {
    const { server } = session
    for (const [name, rows] of Object.entries(tables))
      writeFileSync(join(server.folder, `${name}.csv`), rows.join('\n'))
    const columns = '--probe probe --reference reference --score score'
    for (const command of [
      'attributes images.csv --key id --subject person',
      'subjects people.csv --key id --columns group age',
      'readings people.csv --origin image --subject id --lab l,a,b',
      `scores near.csv --name near --direction similarity ${columns}`,
      `scores far.csv --name far --direction distance ${columns}`,
    ])
      expect(await server.run(...`import ${command} --dataset synthetic`.split(' ')), command).toMatchObject({
        code: 0,
      })
  })

  test('a model finds the planted group, cautions on lightness, is restored by its link, and is saved', async () => {
    const { page } = session
    const findings = async () => (await tableRows(page, 'Tests of the terms')).map((row) => row.slice(0, 2).join(': '))
    await page.goto('/datasets/synthetic/scores?scores=near')
    await page.getByRole('tab', { name: 'What explains them' }).click()
    await page.getByText('The model has no term yet').waitFor()
    await tick('group (subject)')
    await page.getByText('Mated scores go with "group"').waitFor()
    await tick('age (subject)')
    await page.getByText('age, per SD').waitFor()
    await field(page, 'Lightness').selectOption('image')
    await page.getByText('With uncontrolled lightness').waitFor()
    await page.reload()
    await expect.poll(findings, patiently).toEqual(['lightness: No', 'group: Yes', 'age: No'])
    expect((await download(button(page, 'CSV of “Effects on the mated score”'))).text).toMatch(
      /^group: B against A,-1\.\d+,/m,
    )
    await inspect(page, 'explain-scores')
    await saveAndInspect('Save the model as a report', 'Mated scores go with "group"', 'explain-scores-report')
  })

  test('the summary of Z names the set and the pair of its maximum, and is saved', async () => {
    const { page } = session
    const maxima = async () => (await tableRows(page, 'Z across the sets')).map((row) => `${row[0]}: ${row[2]}`)
    await page.goto('/datasets/synthetic/scores?scores=near&by=subject:group')
    await page.getByRole('tab', { name: 'Across sets' }).click()
    await page.getByRole('table', { name: 'Z across the sets' }).waitFor()
    await tick('age (subject)')
    await field(page, 'Bins of age \\(subject\\)').fill('35, 50')
    await page.keyboard.press('Enter')
    await expect
      .poll(maxima, patiently)
      .toEqual([
        expect.stringMatching(/^group: [\d.]+(A against B|B against C), in near$/),
        expect.stringMatching(/^age \(cut at 35, 50\)/),
      ])
    expect((await download(button(page, 'CSV of “Median and maximum Z”'))).text).toMatch(/^group,,\d+,mated,6,/m)
    await inspect(page, 'z-summary')
    await tick('near')
    await expect.poll(maxima, patiently).toContainEqual(expect.stringMatching(/^group: 0\.[0-3].*in far$/))
    await page.goBack()
    await expect.poll(maxima, patiently).toContainEqual(expect.stringMatching(/^group: .*in near$/))
    await saveAndInspect('Save the summary as a report', 'Mated scores differ most between', 'z-summary-report')
  })
})
