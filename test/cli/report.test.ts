// All data here are synthetic.
import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serve } from '../support/tonemark.ts'

let server: Awaited<ReturnType<typeof serve>>
const run = (line: string, ...more: string[]) => server.run(...line.split(' '), ...more)
const report = (line: string, ...more: string[]) => run(`report ${line}`, ...more, '--dataset', 'd')
const file = (name: string) => join(server.folder, name)

beforeAll(async () => {
  server = await serve('--no-pages')
  // The model is right on all 40 light images, and on 20 of the 40 dark ones.
  const rows = Array.from({ length: 80 }, (_, at) => {
    const [type, truth] = [at < 40 ? 2 : 5, at % 2]
    return [
      `image-${at}`,
      type,
      type + (at % 3 === 0 ? 1 : 0) * Math.sign(type - 3),
      at < 60 ? truth : 1 - truth,
      truth,
    ]
  })
  writeFileSync(file('t.csv'), ['id,a,b,score,truth', ...rows].join('\n'))
  const from = 't.csv --dataset d --key id'
  await run(`import labels ${from} --source a=a --source b=b --scale fitzpatrick --method image-crowd`)
  await run(`import predictions ${from} --name m --score score --truth truth`)
})
afterAll(() => server?.stop())

test('a report is saved from flags, listed, read in each format, and deleted', async () => {
  const flags = '--predictions m --source a b --metric balanced-accuracy --agreement a b --resamples 200 --seed 4'
  const saved = await report(`save ${flags} --out first.html --title`, 'A | <b>title</b>')
  expect(saved).toEqual({ code: 0, stdout: expect.stringMatching(/^[\da-f-]{36}\n$/), stderr: '' })
  const id = saved.stdout.trim()
  expect((await report('list')).stdout).toMatch(new RegExp(`^${id}  \\S+Z  A \\| <b>title</b>\n$`))
  expect((await report(`show ${id} --format html`)).stdout).toBe(readFileSync(file('first.html'), 'utf8'))
  expect((await report(`show ${id}`)).stdout).toMatch(/^# A \\\| \\<b\\>title.*The gap holds/s)

  await report(`show ${id} --out first.json`)
  const { sections, inputs } = JSON.parse(readFileSync(file('first.json'), 'utf8'))
  expect(sections).toMatchObject([
    {
      arguments: { metric: 'BALANCED_ACCURACY', resampling: { seed: 4 }, labelSensitivity: { sources: ['b'] } },
      figures: { audit: { disparities: { BALANCED_ACCURACY: { gap: { value: 0.5 } } } } },
    },
    { figures: { bucketShift: { n: 80, moved: 0 } } },
  ])
  const { stdout: table } = await report(`input ${id} --number 2`)
  expect(createHash('sha256').update(table).digest('hex')).toBe(inputs[1].sha256)

  expect(await report(`delete ${id}`)).toEqual({ code: 0, stdout: '', stderr: '' })
  expect(await report(`show ${id}`)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('no such report') })
})

test('sections come from a file, also as Windows writes it', async () => {
  const sections = JSON.stringify([{ agreement: { a: 'a', b: 'b', grouping: '1,2-6' } }])
  writeFileSync(file('sections.json'), `\uFEFF${sections}`, 'utf16le')
  const { stdout, stderr } = await report('save --title T --sections sections.json --format json')
  expect(JSON.parse(stdout).sections[0].figures.bucketShift.moved).toBe(14)
  expect(stderr).toBe(`Saved the report ${JSON.parse(stdout).id}\n`)
})

test.each([
  ['', 'Say what to report'],
  [' --source a', 'need --predictions'],
  [' --predictions m', 'An audit needs groups'],
  [' --predictions m --source a --threshold 0,5', '--threshold must be a number'],
  [' --predictions m --source c', 'no label source "c"'],
  [' --agreement a', 'two label sources'],
  [' --agreement a b --out r.pdf', 'print the HTML'],
  [' --sections t.csv', 't.csv is not JSON'],
  [' --sections t.csv --seed 1', 'cannot be used with'],
])('save%s is refused', async (flags, message) => {
  expect(await report(`save --title T${flags}`)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
})
