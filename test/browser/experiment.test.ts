// Synthetic lesions, and a mock trainer that the server gets halfway through. Each test builds on the ones before it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join as joinPath } from 'node:path'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { unzipped } from '../../apps/api/test/experiments.ts'
import { lesions, MOCK_TRAINER } from '../../apps/api/test/lesions.ts'
import { button, download, field, inspect, join, link, patiently, tableRows, useBrowser } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { Workspace } from '../support/tonemark.ts'
import { administrator } from './administrator.ts'

interface Manifest {
  images: { key: string; label: number }[]
  runs: { seed: number; arm: string; train: number[]; validation: number[]; test: number[] }[]
}

const AUC = 'AUC on each test group: mean ± SD over the seeds.'

describe.skipIf(!chromiumPath)('the granularity experiment, from a form to a report', () => {
  const browser = useBrowser()
  const workspace = new Workspace()
  let server: Awaited<ReturnType<Workspace['serve']>>
  let page: Page
  const typeOf = new Map<string, number>()

  const shown = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const imagesOf = (dataset: string) => page.getByRole('region', { name: `Images of ${dataset}` })
  const supply = () => expect.poll(() => tableRows(page, 'Images of each group'), patiently)
  const weights = (name: string) => joinPath(workspace.dataFolder, 'weights', name)

  async function fill(values: Record<string, string | number>) {
    for (const [name, value] of Object.entries(values)) await field(page, name).fill(String(value))
  }

  async function run(line: string) {
    const { code, stdout, stderr } = await workspace.run(...line.split(' '))
    expect(code, stderr).toBe(0)
    return stdout
  }

  async function importLesions(dataset: string, each: number, first: number) {
    const { rows, files, table } = await lesions(each, undefined, first)
    for (const { key, type } of rows) typeOf.set(key, type)
    mkdirSync(joinPath(workspace.folder, dataset))
    for (const [name, photo] of Object.entries(files)) writeFileSync(joinPath(workspace.folder, dataset, name), photo)
    writeFileSync(joinPath(workspace.folder, 'table.csv'), table)
    await run(`import attributes table.csv --dataset ${dataset} --key key --subject subject`)
    await run(
      `import labels table.csv --dataset ${dataset} --key key --source type --scale fitzpatrick --method in-person`,
    )
    await run(`import images ${dataset} --dataset ${dataset}`)
  }

  beforeAll(async () => {
    server = await workspace.serve()
    page = await browser.newPage(server.url)
    await join(page, server.setupLink!, administrator)
    await importLesions('clinic', 24, 0)
    await importLesions('other', 8, 100)
  })
  afterAll(async () => {
    await server?.stop()
    workspace.remove()
  })

  test("the paper's sizes do not fit, and the form offers some that do", async () => {
    await page.goto('/datasets/clinic')
    await link(page.getByRole('navigation', { name: 'Dataset' }), 'Experiments').click()
    await shown('No trainer is set up')
    await inspect(page, 'experiments-none')
    await link(page, 'New experiment').click()
    const defaults = ['Train size', 'Test size', 'Seeds', 'Model', 'Epochs', 'Batch sizes', 'Learning rates']
    expect(await Promise.all(defaults.map((name) => field(page, name).inputValue()))).toEqual([
      ...['165', '50', '20', 'densenet161', '100'],
      ...['16, 32, 64', '0.0005, 0.0003, 0.0001'],
    ])
    expect(await page.getByLabel('On this server').isDisabled()).toBe(true)

    await page.getByRole('group', { name: 'Malignant' }).getByLabel('BCC (36)').check()
    await shown('Each group needs 108 benign and 107 malignant images')
    await supply().toEqual(['I-II', 'III-IV', 'V-VI'].map((group) => [group, '12', '12', '12']))
    expect(await button(page, 'Draw the splits').isDisabled()).toBe(true)
    await inspect(page, 'experiment-too-small')
    await button(page, /^Use train size/)
      .first()
      .click()
    await shown('The design fits. It trains 100 models')

    await fill({ Seeds: 'many' })
    await shown('Give a whole number from 1 to 100.')
    expect(await button(page, 'Draw the splits').isDisabled()).toBe(true)
  })

  test('without a trainer, the manifest is exported, and predictions are imported', async () => {
    await fill({ 'Train size': 10, 'Test size': 4, Seeds: 2, 'Image size': 32 })
    await shown('It trains 10 models')
    await button(page, 'Draw the splits').click()
    await shown('0 of 10 runs finished')
    expect(await button(page, 'Train here').isDisabled()).toBe(true)
    await inspect(page, 'experiment-drawn')

    const [zip] = await Promise.all([page.waitForEvent('download'), link(page, 'Export the manifest').click()])
    const files = await unzipped(new Response(readFileSync(await zip.path())))
    const { images, runs } = JSON.parse(String(files['manifest.json'])) as Manifest
    expect(runs.map(({ train, validation, test }) => [train.length, validation.length, test.length])).toEqual(
      Array(10).fill([8, 2, 12]),
    )
    // Every model is perfect, but the balanced one cannot tell the darkest group's lesions apart.
    const scores = runs.flatMap(({ seed, arm, test }) =>
      test.map((at) => {
        const { key, label } = images[at]!
        return [seed, arm, key, arm === 'balanced' && typeOf.get(key) === 5 ? 0.5 : label].join()
      }),
    )
    async function importScores(rows: string[]) {
      const buffer = Buffer.from(['seed,arm,key,score', ...rows].join('\n'))
      await field(page, 'Predictions').setInputFiles({ name: 'scores.csv', mimeType: 'text/csv', buffer })
      await button(page, 'Import').click()
    }
    await button(page, 'Import predictions').click()
    await importScores(scores.slice(1))
    await shown('Seed 1 of the arm balanced lacks 1 test image.')
    await inspect(page, 'experiment-import')
    await importScores(scores)
    await shown('Imported 120 scores.')
    await button(page, 'Close').click()

    await shown('10 of 10 runs finished')
    const [balanced, , , , own] = await tableRows(page, AUC)
    expect(balanced).toEqual(['balanced', '1.000 ± 0.000', '1.000 ± 0.000', '0.500 ± 0.000', '0.500'])
    expect(own).toEqual(['each group, for itself', ...Array(3).fill('1.000 ± 0.000'), '0.000'])
    expect((await download(button(page, 'CSV of “AUC”'))).text).toContain('V-VI,V-VI,1,0,balanced,0.5,')
  })

  test('with a trainer, the design runs under other labels and on two datasets, and resumes after a cancel', async () => {
    await page.goto('about:blank')
    await server.stop()
    workspace.env.TONEMARK_TRAINER = MOCK_TRAINER
    server = await workspace.serve('--port', new URL(server.url).port)
    await page.goto('/datasets/clinic/experiments')
    await link(page, 'granularity-type').click()
    await link(page, 'Run with other labels').click()
    expect(await field(page, 'Train size').inputValue()).toBe('10')
    expect(await page.getByRole('group', { name: 'Malignant' }).getByLabel('BCC').isChecked()).toBe(true)

    await field(page, 'Grouping').selectOption({ label: 'Ranges…' })
    await fill({ Ranges: '1-2,3-6', Seeds: 3, Model: 'stalling' })
    await field(page, 'Merged arms').selectOption({ label: 'All groups in one' })
    await field(page, 'Fast mode').check()
    await field(page, 'Add images from another dataset').selectOption('other')
    await imagesOf('other').getByRole('group', { name: 'Malignant' }).getByLabel('BCC (12)').waitFor()
    await supply().toEqual([
      ['I-II', '16', '16', '16'],
      ['III-VI', '32', '32', '32'],
    ])
    await inspect(page, 'experiment-form')
    await button(page, 'Start training').click()

    await page.getByRole('heading', { name: 'granularity-type-2' }).waitFor()
    await shown('Run 5 of 12: Stalling')
    await shown('These figures are from 1 of 3 seeds')
    await button(page, 'Cancel').click()
    await shown('The finished runs are kept')
    await shown('4 of 12 runs finished')
    writeFileSync(weights('stalling.go'), '')
    await button(page, 'Resume').click()
    await shown('12 of 12 runs finished')
    const trained = readFileSync(weights('stalling.log'), 'utf8').trim().split('\n')
    expect([trained.length, new Set(trained).size]).toEqual([12, 12])
  })

  test("its tables are the command's, and are saved as a report", async () => {
    const printed = (await run('experiment results --dataset clinic --name granularity-type-2')).replace(/ +/g, ' ')
    const captions = await page.getByRole('table').evaluateAll((tables) => tables.map((table) => table.ariaLabel!))
    expect(captions).toHaveLength(9)
    for (const caption of captions) {
      const section = printed.slice(printed.indexOf(caption)).split('\n\n')[0]
      for (const row of await tableRows(page, caption)) expect(section).toContain(row.join(' ').trim())
    }
    await shown('The runs share data')
    expect((await download(button(page, 'SVG of “AUC of each arm”'))).text).toContain('Tested on III-VI')
    await inspect(page, 'experiment-results')

    await page.getByRole('tab', { name: 'Runs' }).click()
    expect((await tableRows(page, 'Runs')).at(-1)!.slice(0, 3)).toEqual(['3', 'all', 'granularity-type-2, all, seed 3'])
    await inspect(page, 'experiment-runs')
    await page.getByRole('tab', { name: 'Design' }).click()
    await shown('A linear head (fast mode)')
    await page.getByRole('heading', { name: 'Images of other' }).waitFor()
    await inspect(page, 'experiment-design')

    await button(page, 'Save as a report').click()
    await button(page, 'Save').click()
    const report = page.frameLocator('iframe')
    await report.getByRole('heading', { name: 'Label granularity: granularity-type-2', exact: true }).waitFor()
  })

  test("a trainer's refusal is shown, and the list says how each experiment stands", async () => {
    await page.goto('/datasets/clinic/experiments/new?from=granularity-type')
    await fill({ Model: 'refusing', Name: 'a/b & <c>' })
    await button(page, 'Start training').click()
    await page.getByRole('alert').getByText('No such model.').waitFor()
    await link(page, 'Experiments').click()
    await expect
      .poll(async () => (await tableRows(page, 'Experiments')).map((row) => row.slice(0, 3)), patiently)
      .toEqual([
        ['a/b & <c>', 'Failed', '0 of 10'],
        ['granularity-type-2', 'Finished', '12 of 12'],
        ['granularity-type', 'Finished', '10 of 10'],
      ])
    await inspect(page, 'experiments')
  })
})
