import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serve } from '../support/tonemark.ts'

let server: Awaited<ReturnType<typeof serve>>
beforeAll(async () => {
  server = await serve('--no-pages')
  const rows = ['a.png,p1,0.9,MEL,MEL', 'b.png,p1,0.25,nev,NEV', 'c.png,p2,0.5,MEL,ACK', 'd.png,p3,NA,NEV,NEV']
  writeFileSync(join(server.folder, 'model.csv'), ['id,patient,p,guess,dx', ...rows].join('\n'))
})
afterAll(() => server?.stop())

const run = (line: string) => server.run(...line.split(' '))
const IMPORT = 'import predictions model.csv --dataset study --key id --truth dx'

test('scores are imported with their positive values, and exported', async () => {
  const scores = `${IMPORT} --name m --score p --subject patient`
  expect(await run(scores)).toMatchObject({ code: 1, stderr: expect.stringMatching(/--positive.*"ACK", "MEL", "NEV"/) })
  expect(await run(`${scores} --positive MEL --negative NEV`)).toEqual({
    code: 0,
    stdout: expect.stringContaining('Prediction set m: 2 images, 1 positive, 2 left out\nImported.'),
    stderr: expect.stringMatching(/Row 5 was left out: "p" is empty or NA.\n.*Row 4 was left out.*"ACK"/),
  })
  expect((await run('export predictions --dataset study --name m')).stdout).toBe(
    'key,subject,score,truth\na,p1,0.9,1\nb,p1,0.25,0\n',
  )
})

test('classes are imported', async () => {
  expect((await run(`${IMPORT} --name classes --predicted guess`)).stdout).toContain('4 images, 3 classes, 0 left out')
})
