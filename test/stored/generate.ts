// Writes a fixture of today's format: `npx tsx test/stored/generate.ts NAME`. Never write an existing one again.
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { brotliCompressSync, constants } from 'node:zlib'
import { format } from 'prettier'
import { tonemark, withServer } from '../support/built-server.ts'
import { downloadHashes } from '../support/demo-figures.ts'
import { Workspace } from '../support/tonemark.ts'
import { fillStudy, QUESTION } from './small-study.ts'

const number = process.argv[2]
if (!number) throw new Error('Give the number of the last migration, such as 0016.')
const folder = fileURLToPath(new URL(number, import.meta.url))
mkdirSync(folder)
const workspace = new Workspace()
const pack = (name: string, content: Buffer) =>
  writeFileSync(join(folder, name), brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }))

const answers = await withServer(workspace, async (operator, url) => {
  const { client, token, paths } = await fillStudy(workspace, operator, url)
  return { token, query: QUESTION, data: await client.query(QUESTION), downloads: await downloadHashes(client, paths) }
})
writeFileSync(join(folder, 'answers.json'), await format(JSON.stringify(answers), { parser: 'json', printWidth: 120 }))
await tonemark(workspace, 'backup', join(folder, 'backup.tar'))
pack(
  'data.tar.br',
  execFileSync('tar', ['-cf', '-', '--owner=0', '--group=0', '-C', workspace.folder, 'tonemark-data'], {
    maxBuffer: 2 ** 28,
  }),
)
workspace.remove()
