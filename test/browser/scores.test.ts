// All data here are synthetic. Expected counts are taken from the generated rows, one by one.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { syntheticComparisons } from '../../packages/core/src/biometrics/synthetic-scores.ts'
import { button, download, field, figures, inspect, link, patiently, settle, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { useAdministrator } from './administrator.ts'

const plan = {
  ...{ seed: 5, captures: 4, separation: 4 },
  groups: [{ subjects: 30 }, { subjects: 30, matedShift: -1.5, nonMatedShift: 0.7 }, { subjects: 30 }],
}
const subjectOf = (sample: number) => Math.floor(sample / 4)
const groupOf = (sample: number) => 'ABC'[Math.floor(sample / 120)]!
const pairs = [...syntheticComparisons(plan)].map((pair) => ({ ...pair, score: Number(pair.similarity.toFixed(4)) }))
const csv = (header: string, rows: unknown[][]) => [header, ...rows.map((row) => row.join())].join('\n')
const count = (value: number) => value.toLocaleString('en')

/** As the table prints them: the false matches, and the false non-matches. */
function errorsAt(threshold: number, group?: string) {
  const own = pairs.filter(
    ({ probe, reference }) => !group || (groupOf(probe) === group && groupOf(reference) === group),
  )
  return [false, true].map((mated) => {
    const ofKind = own.filter((pair) => pair.mated === mated)
    return `${count(ofKind.filter(({ score }) => score >= threshold !== mated).length)} of ${count(ofKind.length)}`
  })
}
const tableAt = (threshold: number) => ['A', 'B', 'C', undefined].map((group) => errorsAt(threshold, group))

describe.skipIf(!chromiumPath)('biometric scores in the browser', () => {
  const session = useAdministrator()
  const tab = (name: string) => session.page.getByRole('tab', { name }).click()
  const run = async (command: string) =>
    expect(await session.server.run(...`import ${command} --dataset synthetic`.split(' '))).toMatchObject({ code: 0 })
  const errors = async () => (await tableRows(session.page, 'Errors at the threshold')).map((row) => [row[1], row[3]])
  const type = async (name: string, text: string) => {
    await field(session.page, name).fill(text)
    await session.page.keyboard.press('Enter')
  }

  beforeAll(async () => {
    const scores = (of: (score: number) => unknown) =>
      pairs.map(({ probe, reference, score }) => [`i${probe}`, `i${reference}`, of(score)])
    const files = {
      'images.csv': csv(
        'id,person,group',
        Array.from({ length: 360 }, (_, at) => [`i${at}`, `s${subjectOf(at)}`, groupOf(at)]),
      ),
      'near.csv': csv('probe,reference,score', [
        ...scores(Number),
        ['i0', 'i0', 9],
        ['i1', 'i1', 9],
        ['i0', 'i9', 'NaN'],
      ]),
      'far.csv': csv(
        'probe,reference,score',
        scores((score) => (10 - score).toFixed(4)),
      ),
      // One false match in 400,000 is 0.00025%.
      'mated.txt': [5, 6, 7, 8].join('\n'),
      'non-mated.txt': Array.from({ length: 400_000 }, (_, at) => (at === 0 ? 4.5 : (at % 4000) / 1000)).join('\n'),
    }
    for (const [name, text] of Object.entries(files)) writeFileSync(join(session.server.folder, name), text)
    await run('attributes images.csv --key id --subject person')
  })

  test('leads from an empty page, through a threshold that is moved, to a report of the same figures', async () => {
    const { page } = session
    await page.goto('/datasets/synthetic')
    await link(page.getByRole('navigation', { name: 'Dataset' }), 'Scores').click()
    await link(page, 'Import scores').waitFor()
    await inspect(page, 'scores-empty')
    await link(page, 'Import scores').click()
    await page.getByLabel('Files to import').waitFor({ state: 'attached' })
    await run('scores near.csv --name near --direction similarity --probe probe --reference reference --score score')

    await page.goto('/datasets/synthetic/scores')
    await field(page, 'Group by').selectOption('image:group')
    await expect.poll(() => figures(page), patiently).toMatchObject({ Mated: '540', 'Non-mated': '64,080' })
    expect((await tableRows(page, 'Score sets'))[0]).toContain('2 self-comparisons, 1 failed comparison')

    await type('Threshold', '2')
    await expect.poll(errors, patiently).toEqual(tableAt(2))
    await field(page, 'Move the threshold').focus()
    for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowRight')
    await page.waitForURL(/threshold=2\.3(&|$)/)
    await expect.poll(errors, patiently).toEqual(tableAt(2.3))
    expect(await field(page, 'Move the threshold').evaluate((slider) => slider === document.activeElement)).toBe(true)
    await page.reload()
    await expect.poll(errors, patiently).toEqual(tableAt(2.3))
    await settle(page)
    expect((await download(button(page, 'SVG of “Score distributions”'))).text).toContain('Threshold 2.3<')
    const [falseMatches] = errorsAt(2.3, 'B')[0]!.split(' ')
    expect((await download(button(page, 'CSV of “FMR between groups”'))).text).toContain(`\nB,B,6960,${falseMatches},`)
    const measures = await tableRows(page, 'Differentials')
    expect(measures.filter(([name]) => name!.startsWith('Gap')).map((row) => row[3]!.slice(0, 11))).toEqual([
      'B (highest)',
      'B (highest)',
    ])
    await inspect(page, 'scores')

    await type('Target FMR, in %', '0.1%')
    await expect.poll(async () => (await errors())[3]![0], patiently).toBe('64 of 64,080')
    expect(page.url()).not.toContain('threshold=')
    await page.getByText('ROC', { exact: true }).click()
    await page.getByRole('img', { name: 'ROC curves' }).waitFor()
    const garbeShown = async () => (await tableRows(page, 'Differentials')).at(-1)![1]!.slice(0, 5)
    await settle(page)
    const evenlyWeighted = await garbeShown()
    await type('Weight of FMR', '0')
    await expect.poll(garbeShown, patiently).not.toBe(evenlyWeighted)
    const garbe = await garbeShown()
    const shown = await errors()

    await tab('Groups')
    await type('Give FNMR at these FMRs, in %', '5, 0.5')
    await page.getByRole('columnheader', { name: 'FNMR at 0.5%' }).waitFor()
    expect((await tableRows(page, 'Scores by group')).map((row) => row.slice(0, 3))).toEqual([
      ...[...'ABC'].map((name) => [name, '30', '180']),
      ['All comparisons', '90', '540'],
    ])
    const [planted, absent] = (await tableRows(page, 'Z of each pair of groups')).map((row) => Number(row[2]))
    expect(planted).toBeGreaterThan(0.8)
    expect(absent).toBeLessThan(0.25)
    await inspect(page, 'scores-groups')

    await tab('Identification')
    const probes = async () => (await tableRows(page, 'Identification rates'))[3]!.slice(1, 3)
    // The later sample of each pair is its probe, so a subject's first has no mate, and the very first is no probe.
    await field(page, 'Probes').selectOption('stated')
    await expect.poll(probes, patiently).toEqual(['270', '89'])
    await field(page, 'Probes').selectOption('both')
    await expect.poll(probes, patiently).toEqual(['360', '0'])
    await inspect(page, 'scores-identification')

    await button(page, 'Save as a report').click()
    await button(page.getByRole('dialog'), 'Save').click()
    const { arguments: asked, figures: saved } = JSON.parse((await download(link(page, 'Download JSON'))).text)
      .sections[0]
    expect(asked).toMatchObject({ fmr: 0.001, weight: 0, eitherWay: true, fmrs: [0.05, 0.005] })
    expect(saved.scoreAnalysis.at.garbe.value.toFixed(3)).toBe(garbe)
    const { text: html } = await download(link(page, 'Download HTML'))
    for (const words of shown.flat()) expect(html).toContain(words)
    const alone = await page.context().newPage()
    await alone.goto((await page.locator('iframe').getAttribute('src'))!)
    await inspect(alone, 'scores-report')
    await alone.close()
  }, 360_000)

  test('distances stay distances, and a set exports again', async () => {
    const { page } = session
    await run('scores far.csv --name far --direction distance --probe probe --reference reference --score score')
    await page.goto('/datasets/synthetic/scores?scores=near&by=image:group&threshold=2')
    await field(page, 'Score set').selectOption('far')
    await page.getByText(/^A distance of 8\.\d+ or less is a match\. That is the threshold of the EER/).waitFor()
    await type('Threshold', '7.5')
    await expect.poll(errors, patiently).toEqual(tableAt(2.5))
    await button(page, 'Export far').click()
    const { text } = await download(page.getByRole('menuitem', { name: 'CSV' }))
    expect(text.trim().split('\n')).toHaveLength(pairs.length + 1)
  })

  test('plain lists have no groups, a tiny rate stays readable, and no error gives a bound', async () => {
    const { page } = session
    await run('scores mated.txt --name lists --direction similarity --format lists --non-mated non-mated.txt')
    await page.goto('/datasets/synthetic/scores?scores=lists&by=image:group&threshold=4.2')
    const [row, ...others] = await tableRows(page, 'Errors at the threshold')
    expect(others).toEqual([])
    expect(row!.join('|')).toMatch(/^All comparisons\|1 of 400,000\|0\.000250%.*\|0 of 4\|< [\d.]+%no error seen$/)
    expect(await field(page, 'Group by').count()).toBe(0)
    await inspect(page, 'scores-lists')
  })

  test('a damaged address is named, and a filter may leave nothing', async () => {
    const { page } = session
    await page.goto('/datasets/synthetic/scores?scores=gone&fmr=200')
    await page.getByText(/no score set “gone”.*The fmr in this address is “200”/).waitFor()
    await field(page, 'Score set').selectOption('near')
    await button(page, 'Use the usual settings').click()
    await page.getByRole('img', { name: 'DET curves' }).waitFor()
    await page.goto(`/datasets/synthetic/scores?scores=near&where=${JSON.stringify({ keyContains: 'nobody' })}`)
    await page.getByText('Nothing to analyse').waitFor()
  })
})
