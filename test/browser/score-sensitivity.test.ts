// All data here are synthetic.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { labelledScores } from '../../packages/core/src/biometrics/sensitivity/synthetic-verdict.ts'
import { syntheticComparisons } from '../../packages/core/src/biometrics/synthetic-scores.ts'
import { button, download, field, inspect, link, settle } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

const shifts = [{}, { matedShift: -0.8, nonMatedShift: 0.6 }, { matedShift: -2, nonMatedShift: 1.5 }]
const csv = (header: string, rows: unknown[][]) => [header, ...rows.map((row) => row.join())].join('\n')

describe.skipIf(!chromiumPath)("a matcher's label sensitivity in the browser", () => {
  const session = useAdministrator()
  const { plan, labelled, unitOf } = labelledScores({ seed: 1, subjects: 180, captures: 3, threshold: 1.5, shifts })
  const pairs = [...syntheticComparisons(plan)]

  beforeAll(async () => {
    const types = (at: number) => labelled.labels.map((labels) => [2, 3 + (at % 2), 5][labels[at]!])
    const files = {
      'images.csv': csv(
        'id,person,hand',
        Array.from(unitOf, (subject, at) => [`i${at}`, `s${subject}`, 'LR'[at % 2]]),
      ),
      'labels.csv': csv(
        'person,a,b,c,unrelated',
        Array.from(labelled.group, (_, at) => [`s${at}`, ...types(at), types((at * 37) % 180)[0]]),
      ),
      'scores.csv': csv(
        'probe,reference,score',
        pairs.map(({ probe, reference, similarity }) => [`i${probe}`, `i${reference}`, similarity]),
      ),
    }
    for (const [name, text] of Object.entries(files)) writeFileSync(join(session.server.folder, name), text)
    for (const command of [
      'attributes images.csv --key id --subject person',
      'labels labels.csv --key person --per subject --scale fitzpatrick --method in-person --source a=a --source b=b --source c=c --source unrelated=unrelated',
      'scores scores.csv --name m --direction similarity --probe probe --reference reference --score score',
    ]) {
      expect(await session.server.run(...`import ${command} --dataset synthetic`.split(' '))).toMatchObject({ code: 0 })
    }
  })

  test('the verdict follows the ticked sources and the rate, and goes into a report', async () => {
    const { page } = session
    const verdict = (rate: string, words: string) =>
      page
        .getByRole('region', { name: `Does the gap in ${rate} survive other labels?` })
        .getByText(words, { exact: true })
        .waitFor()
    await page.goto('/datasets/synthetic/scores?scores=m&by=source:a&threshold=1.5&resamples=200')
    await page.getByRole('tab', { name: 'Label sensitivity' }).click()
    await verdict('FNMR', 'The gap depends on the labels')
    await page.getByRole('checkbox', { name: /^unrelated/ }).click()
    await verdict('FNMR', 'The gap holds')
    await page.getByText('The corrected gap is').waitFor()
    await settle(page)

    const darkest = (sample: number) => labelled.labels[1]![unitOf[sample]!] === 2
    const mated = pairs.filter((pair) => pair.mated && darkest(pair.probe))
    const fnmr = mated.filter(({ similarity }) => similarity < 1.5).length / mated.length
    expect((await download(button(page, 'CSV of “The analysis under each source”'))).text).toContain(
      `\nb,V-VI,${fnmr},`,
    )
    await inspect(page, 'score-sensitivity')

    await page.getByText('False matches (FMR)').click()
    await verdict('FMR', 'The gap holds')
    await page.getByText('FMR cannot be corrected.').waitFor()
    await field(page, 'Largest gap that would not matter, in percentage points').fill('0.5')
    await page.keyboard.press('Enter')
    await page.waitForURL(/margin=0\.5/)
    await page.reload()
    await verdict('FMR', 'The gap holds')
    await inspect(page, 'score-sensitivity-fmr')

    await button(page, 'Save as a report').click()
    await button(page.getByRole('dialog'), 'Save').click()
    const [section] = JSON.parse((await download(link(page, 'Download JSON'))).text).sections
    expect(section.arguments.labelSensitivity).toMatchObject([
      { rate: 'FNMR', sources: ['b', 'c'] },
      { rate: 'FMR', sources: ['b', 'c'], margin: 0.005 },
    ])
    const alone = await page.context().newPage()
    await alone.goto((await page.locator('iframe').getAttribute('src'))!)
    await alone.getByText('FMR: The gap holds.', { exact: true }).waitFor()
    await inspect(alone, 'score-sensitivity-report')
    const cutOff = await alone
      .locator('.scroll')
      .evaluateAll((tables) => tables.map((one) => one.scrollWidth - one.clientWidth))
    expect(new Set(cutOff)).toEqual(new Set([0]))
    await alone.close()
  }, 360_000)

  test('groups that rest on no labels have no such tab', async () => {
    const { page } = session
    await page.goto('/datasets/synthetic/scores?scores=m&by=image:hand&tab=sensitivity')
    await page.getByRole('tab', { name: 'Verification', selected: true }).waitFor()
    expect(await page.getByRole('tab', { name: 'Label sensitivity' }).count()).toBe(0)
  })
})
