// `measure skin` on the 66 neutral portraits of the Face Research Lab London Set (DeBruine and Jones), and on ten copies of each.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tonemark, withServer } from '../../test/support/built-server.ts'
import { publicData } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { type Finding, growth, timed } from '../benchmark.ts'

const PER_SECOND = 5
const portraits = publicData('london-faces', 'neutral')

/** A byte after its end makes each copy a photo of its own, which no other's result can stand for. */
async function measure(workspace: Workspace, copies: number): Promise<{ seconds: number; photos: number }> {
  const slug = `copies-${copies}`
  const folder = join(workspace.folder, slug)
  mkdirSync(folder)
  for (const name of readdirSync(portraits)) {
    const photo = readFileSync(join(portraits, name))
    for (let copy = 0; copy < copies; copy++)
      writeFileSync(join(folder, `${copy}-${name}`), Buffer.concat([photo, Buffer.of(copy)]))
  }
  return withServer(workspace, async () => {
    await tonemark(workspace, 'import', 'images', folder, '--dataset', slug)
    const { seconds } = await timed(() => tonemark(workspace, 'measure', 'skin', '--dataset', slug))
    return { seconds, photos: readdirSync(folder).length }
  })
}

export default async function* skinTenfold(workspace: Workspace): AsyncIterable<Finding> {
  const [once, tenfold] = [await measure(workspace, 1), await measure(workspace, 10)]
  for (const { photos, seconds } of [once, tenfold]) {
    const budget = { limit: `at least ${PER_SECOND}`, met: photos / seconds >= PER_SECOND }
    yield { what: `${photos} portraits of 1350 px`, measured: `${(photos / seconds).toFixed(1)} a second`, budget }
  }
  yield growth('  growth', [once.seconds], [tenfold.seconds])
}
