import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serve } from '../support/tonemark.ts'

let server: Awaited<ReturnType<typeof serve>>
beforeAll(async () => {
  server = await serve('--no-pages')
  const files = {
    'images.csv': 'image,person,finger\na1,a,2\na2,a,2\na3,a,3',
    'pairs.csv': 'p,r,d\na1,a2,0.1\na2,a1,0.2\na1,a3,0.7\na1,a1,0\na2,a3,NaN',
    'mated.txt': '0.9',
    'non-mated.txt': '0.2\n0.1',
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(server.folder, name), text)
})
afterAll(() => server?.stop())

const run = (line: string) => server.run(...line.split(' '))

test('pairs are mated by subject and finger, and exported', async () => {
  await run('import attributes images.csv --dataset study --key image --subject person')
  const columns = '--probe p --reference r --score d --instance finger --drop-repeats'
  expect(await run(`import scores pairs.csv --dataset study --name m --direction distance ${columns}`)).toEqual({
    code: 0,
    stdout: expect.stringContaining(
      'Mated by: the same subject and finger\nLeft out: 1 self-comparison, 1 failed comparison, 1 repeat\nImported.',
    ),
    stderr: '',
  })
  expect((await run('export scores --dataset study --name m')).stdout).toBe(
    'probe,reference,score,mated,probe_subject,reference_subject\na1,a2,0.1,1,a,a\na1,a3,0.7,0,a,a\n',
  )
})

test('lists need both files', async () => {
  const lists = 'import scores mated.txt --dataset study --name lists --direction similarity --format lists'
  expect(await run(lists)).toMatchObject({ code: 1, stderr: expect.stringContaining('--non-mated') })
  expect((await run(`${lists} --non-mated non-mated.txt`)).stdout).toContain('1 mated, 2 non-mated')
})
