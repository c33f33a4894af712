import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { patch, TAN } from '../../packages/vision/test/photos.ts'
import { Workspace } from '../support/tonemark.ts'

const PHOTOS = 40
const workspace = new Workspace()
afterAll(() => workspace.remove())

test('measuring outlives a kill, and the command says which photos failed and why', async ({ onTestFinished }) => {
  // Synthetic patches. The detector finds no face in them, which takes it long enough to be killed at work.
  const folder = join(workspace.folder, 'photos')
  mkdirSync(folder)
  for (let at = 1; at < PHOTOS; at++) await patch(TAN, 100 + at, 100).toFile(join(folder, `${at}.png`))
  await patch([99, 99, 99]).toFile(join(folder, 'grey.png'))

  let server = await workspace.serve('--no-pages')
  onTestFinished(async () => void (await server.stop()))
  const query = async (text: string) => {
    const headers = { ...workspace.operatorHeaders(), 'content-type': 'application/json' }
    const response = await fetch(`${server.url}/graphql`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ query: text }),
    })
    return JSON.parse(await response.text()).data
  }
  await workspace.run('import', 'images', 'photos', '--dataset', 'd')
  const { id } = (await query('mutation { measureSkin(dataset: "d") { id } }')).measureSkin
  const pending = async () =>
    (await query('{ dataset(slug: "d") { skinTally { pending } } }')).dataset.skinTally.pending
  await expect.poll(pending, { timeout: 60_000, interval: 10 }).toBeLessThan(PHOTOS - 2)
  await server.stop('SIGKILL')

  server = await workspace.serve('--no-pages')
  const summary = async () => (await query(`{ job(id: "${id}") { skinSummary { opened } } }`)).job.skinSummary
  await expect.poll(summary, { timeout: 90_000 }).not.toBeNull()
  expect((await summary()).opened).toBeLessThan(PHOTOS - 2)

  const measure = async (...flags: string[]) =>
    (await workspace.run('measure', 'skin', '--dataset', 'd', ...flags)).stdout
  expect((await measure()).split('\n')).toEqual([
    'Measured 0 of 40 photos. Files opened in this run: 0.',
    '  No face: 39 (1, 10, 11, 12, 13, ...)',
    '  Greyscale: 1 (grey)',
    'For photos without a face, use --mask close-up.',
    'Nothing was published.',
    '',
  ])
  expect(await measure('--mask', 'close-up')).toMatch(/^Measured 39 of 40 .*Published the reading set pixels-close-up/s)
  expect(server.log()).toBe('')
})
