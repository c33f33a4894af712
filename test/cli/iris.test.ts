// Synthetic eyes of three colours that lie well apart.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { eyePhoto, eyePhotos } from '../../apps/api/test/irises.ts'
import { Workspace } from '../support/tonemark.ts'

const workspace = new Workspace()
afterAll(() => workspace.remove())

const run = async (line: string) => (await workspace.run(...line.split(' '))).stdout

async function importPhotos(dataset: string, files: Record<string, Buffer>) {
  mkdirSync(join(workspace.folder, dataset))
  for (const [name, content] of Object.entries(files)) writeFileSync(join(workspace.folder, dataset, name), content)
  await run(`import images ${dataset} --dataset ${dataset}`)
}

test('irises are extracted, learnt from labels, and classified in another dataset', async ({ onTestFinished }) => {
  const server = await workspace.serve('--no-pages')
  onTestFinished(async () => void (await server.stop()))
  const { keys, colours, files } = await eyePhotos(3)
  await importPhotos('eyes', { ...files, 'shut.png': await eyePhoto('blue', 50, { closed: true }) })
  const rows = keys.map((key, at) => `${key},${colours[at]}`)
  writeFileSync(join(workspace.folder, 'labels.csv'), ['key,eye', ...rows].join('\n'))
  await run('import labels labels.csv --dataset eyes --key key --source eye --scale iris --method in-person')

  expect((await run('measure iris --dataset eyes --framing close-up')).split('\n')).toEqual([
    'Measured 9 of 10 photos. Files opened in this run: 10.',
    '  Closed eyes: 1 (shut)',
    'Published the reading set irises.',
    '',
  ])
  const trained = await run('iris train --dataset eyes --source eye --name m --folds 3 --space cielab')
  expect(trained).toContain('Stored version 1 of the iris model m, in CIELAB. Tested by 3-fold cross-validation')
  expect(trained).toMatch(/Green +0 +0 +3 +0\n/)
  expect(trained).toMatch(/CIELUV +100.0%/)

  await importPhotos('other', (await eyePhotos(1, 100)).files)
  await run('measure iris --dataset other --framing close-up')
  expect(await run('iris copy --dataset other --from eyes --model m')).toContain('version 1 of the iris model m')
  await run('iris classify --dataset other --model m --name auto')
  expect((await run('export labels --dataset other')).trim().split(/\r?\n/)).toEqual([
    'key,auto',
    'blue-0,blue',
    'brown-0,brown',
    'green-0,green',
  ])
  expect(server.log()).toBe('')
})

test.each([
  ['--model-version', 'iris classify --dataset other --model m --name auto'],
  ['--folds', 'iris train --dataset eyes --source eye --name m'],
])('%s that is no number is refused by name', async (flag, line) => {
  const { code, stderr } = await workspace.run(...line.split(' '), flag, 'v1')
  expect(stderr).toContain(`${flag} must be a number`)
  expect(code).not.toBe(0)
})
