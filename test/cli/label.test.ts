import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serve } from '../support/tonemark.ts'

let server: Awaited<ReturnType<typeof serve>>
beforeAll(async () => void (server = await serve('--no-pages')))
afterAll(() => server?.stop())

const run = (line: string, ...more: string[]) => server.run(...line.split(' '), ...more)

test('colours of images become a label source, with a warning of their capture', async () => {
  writeFileSync(join(server.folder, 'colours.csv'), 'id,L,a,b\nlight,65,10,15\ndark,35,10,15\n')
  await run('import readings colours.csv --dataset study --origin image --key id --lab L,a,b')
  const command = 'label --dataset study --readings image --name'
  expect(await run(`${command} classes --ita del-bino`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Values: 2 added'),
    stderr: expect.stringContaining('environment was not always recorded'),
  })
  await run(`${command} bins --lightness 30,50`)
  const { stdout } = await run('query', '{ dataset(slug: "study") { sources { counts } } }')
  expect(JSON.parse(stdout).data.dataset.sources).toEqual([{ counts: [0, 1, 0, 0, 0, 1] }, { counts: [1, 1, 0] }])
  expect(await run(`${command} none`)).toMatchObject({ code: 1, stderr: expect.stringContaining('Give one of') })
})
