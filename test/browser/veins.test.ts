// Synthetic captures of two fingers of four people, and a mock trainer. Each test builds on the ones before it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join as joinPath } from 'node:path'
import { pathToFileURL } from 'node:url'
import { csvParse } from 'd3-dsv'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { MOCK_TRAINER } from '../../apps/api/test/lesions.ts'
import { veinCaptures } from '../../apps/api/test/veins.ts'
import {
  button,
  download,
  field,
  figures,
  inspect,
  join,
  link,
  patiently,
  settle,
  tableRows,
  useBrowser,
} from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { Workspace } from '../support/tonemark.ts'
import { administrator } from './administrator.ts'

const SETS = ['maximum-curvature', 'principal-curvature', 'sift', 'lbp', 'lightcnn'].map((id) => `run-${id}`)

/** It says when it has started, and then waits for leave to go on, so that a match can be cancelled at a known point. */
const WAITING_TRAINER = `#!/usr/bin/env node
import { existsSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
writeFileSync(new URL('started', import.meta.url), '')
while (!existsSync(new URL('go', import.meta.url))) await setTimeout(50)
await import(${JSON.stringify(pathToFileURL(MOCK_TRAINER))})
`

/** The SD is that of these scores, not an estimate for others. */
function momentsOf(values: number[]) {
  const mean = values.reduce((sum, value) => sum + value) / values.length
  return { mean, sd: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) }
}

describe.skipIf(!chromiumPath)('finger veins, from captures to a comparison of matchers', () => {
  const browser = useBrowser()
  const workspace = new Workspace()
  const path = (name: string) => joinPath(workspace.folder, name)
  let server: Awaited<ReturnType<Workspace['serve']>>
  let page: Page
  let sexOf: Map<string, string>

  const shown = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const tick = (name: string) => page.getByRole('checkbox', { name, exact: true })

  async function run(line: string) {
    const { code, stderr } = await workspace.run(...line.split(' '))
    expect(code, stderr).toBe(0)
  }

  beforeAll(async () => {
    writeFileSync(path('trainer.mjs'), WAITING_TRAINER, { mode: 0o755 })
    workspace.env.TONEMARK_TRAINER = path('trainer.mjs')
    server = await workspace.serve()
    page = await browser.newPage(server.url)
    await join(page, server.setupLink!, administrator)
    const { rows, files, table } = await veinCaptures(4, 3)
    sexOf = new Map(rows.map(({ key, sex }) => [key, sex]))
    mkdirSync(path('captures'))
    for (const [name, capture] of Object.entries(files)) writeFileSync(path(`captures/${name}`), capture)
    writeFileSync(path('index.csv'), table)
    await run('import images captures --dataset veins')
    await run('import attributes index.csv --dataset veins --key key --subject subject')
  })
  afterAll(async () => {
    await server?.stop()
    workspace.remove()
  })

  test('the form counts the pairs, and warns if two fingers would be mated', async () => {
    await page.goto('/datasets/veins')
    await link(page.getByRole('navigation', { name: 'Dataset' }), 'Veins').click()
    // Seven fingers have three captures, and one has the empty capture too.
    await expect
      .poll(() => figures(page), patiently)
      .toEqual({ Captures: '25', Fingers: '8', 'Mated pairs': '27', 'Non-mated pairs': '273' })
    await tick('finger').uncheck()
    await shown('Two fingers of one person have different veins')
    expect(await figures(page)).toMatchObject({ Fingers: '4', 'Mated pairs': '66' })
    await tick('finger').check()
    await tick('LightCNN').check()
    await inspect(page, 'veins-form')
  })

  test('a match is found again after a reload, is cancelled, and resumes without repeating a set', async () => {
    await field(page, 'Name').fill('run')
    await button(page, 'Match').click()
    await expect.poll(() => existsSync(path('started')), patiently).toBe(true)
    await page.reload()
    await button(page, 'Cancel').click()
    await shown('Cancelled.')
    writeFileSync(path('go'), '')
    await button(page, 'Resume').click()
    const rows = await tableRows(page, 'Score sets of the match')
    expect(rows.map(([name, , scores, failed]) => [name, scores, failed])).toEqual(
      SETS.map((name) => [name, name === 'run-lightcnn' ? 'Stored' : 'Held already', '1 capture']),
    )
    await inspect(page, 'veins-matched')

    await field(page, 'Name').fill('run')
    await tick('finger').uncheck()
    await button(page, 'Match').click()
    await page.getByRole('alert').getByText('comes from other captures or settings').waitFor()
  })

  test("a failure to acquire has its reason, and a capture its stages and each matcher's pattern", async () => {
    await link(page, '1 capture').first().click()
    await shown('25 photos: 24 with a template, 1 with no finger.')
    await page
      .getByRole('article', { name: 'empty' })
      .getByText(/no finger/i)
      .waitFor()
    expect(await page.getByRole('article').count()).toBe(1)
    await button(page, 'Open empty').click()
    await page.getByRole('dialog').getByText('A failure to acquire').waitFor()
    const pictures = (list: string) => page.getByRole('list', { name: list }).getByRole('img')
    expect(await pictures('Stages').count()).toBe(1)
    await inspect(page, 'veins-failure')
    await button(page, 'Close').click()

    await field(page, 'Show').selectOption('With a template')
    await expect.poll(() => page.getByRole('article').count(), patiently).toBe(24)
    await inspect(page, 'veins-captures')
    await button(page, 'Open p0-index-0').click()
    await expect.poll(() => pictures('Patterns').count(), patiently).toBe(5)
    await settle(page)
    for (const [list, count] of Object.entries({ Stages: 8, Patterns: 5 })) {
      const drawn = await pictures(list).evaluateAll((images: HTMLImageElement[]) =>
        images.flatMap(({ src, naturalWidth }) => (naturalWidth > 0 ? src : [])),
      )
      expect(new Set(drawn).size, list).toBe(count)
    }
    await inspect(page, 'veins-stages')
    await button(page, 'Close').click()
  })

  test('the comparison gives the means, SDs and Z of the exported scores', async () => {
    await page.getByRole('tab', { name: 'Compare' }).click()
    const overall = await tableRows(page, 'Each set as a whole')
    expect(overall.map(([name, , mated, , , nonMated]) => [name, mated, nonMated])).toEqual(
      SETS.map((name) => [name, '24', name === 'run-lightcnn' ? '108' : '252']),
    )
    expect((await tableRows(page, 'Scores by sex'))[0]![1]).toBe('femaletoo small')
    await field(page, 'Smallest group').fill('2')
    await page.keyboard.press('Enter')
    await expect.poll(async () => (await tableRows(page, 'Scores by sex'))[0]![1], patiently).toBe('female')
    expect((await tableRows(page, 'Scores by finger')).map((row) => row.slice(0, 2))).toEqual(
      SETS.flatMap((name) => ['index', 'ring'].map((finger) => [name, finger])),
    )

    await run('export scores --dataset veins --name run-sift --out sift.csv')
    const scores = csvParse(readFileSync(path('sift.csv'), 'utf8'))
    const finger = (key = '') => key.slice(0, -2)
    const matedOf = (sex: string) =>
      momentsOf(
        scores
          .filter(({ probe, reference }) => finger(probe) === finger(reference) && sexOf.get(probe!) === sex)
          .map(({ score }) => Number(score)),
      )
    const [female, male] = [matedOf('female'), matedOf('male')]
    const row = (await tableRows(page, 'Scores by sex')).find(([set, group]) => set === 'run-sift' && group === 'male')!
    expect(row.slice(2, 6).map(Number)).toEqual([2, 12, ...[male.mean, male.sd].map((one) => +one.toPrecision(4))])
    const z = Math.abs(female.mean - male.mean) / Math.hypot(female.sd, male.sd)
    const within = await tableRows(page, 'Z within each set')
    expect(parseFloat(within.find(([by, set]) => by === 'sex' && set === 'run-sift')![2]!)).toBeCloseTo(z, 3)

    await field(page, 'Set to draw by sex').selectOption('run-sift')
    await inspect(page, 'veins-compare')
    expect((await download(button(page, 'SVG of “Distributions by sex”'))).text).toContain('run-sift, by sex')
    await tick('run-lbp').click()
    await expect.poll(async () => (await tableRows(page, 'Each set as a whole')).length, patiently).toBe(4)
  })
})
